//! A seeded mutation fuzzer. Each target takes a moment in the tests. To fuzz for longer:
//!
//! `DASHKIT_FUZZ_SECONDS=600 DASHKIT_FUZZ_SEED=7 cargo test -p dashkit-formats fuzz_ -- --nocapture`

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

const QUICK_ROUNDS: u64 = 1000;
/// An input that takes longer than this has hung.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_LENGTH: usize = 1 << 16;
const POOL: usize = 256;
#[rustfmt::skip]
const AWKWARD: [&str; 24] = [
    "0", "-1", "-0", "0.5", "1e-45", "1e9", "3e38", "1e999", "nan", "inf", "255", "65536",
    "2147483648", "4294967295", "99999999999999999999", "\n", "\r", "\t", "\0", "\"", "\\",
    "\u{feff}", "é", "💨",
];

/// Feeds `target` mutations of `seeds`, mixed with `words`. It returns whether it accepted the
/// input, and accepted inputs are mutated further. A panic or a hang saves the input and fails.
pub fn fuzz(name: &str, seeds: &[&[u8]], words: &[&str], target: impl Fn(&[u8]) -> bool) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let deadline = setting("DASHKIT_FUZZ_SECONDS").map(|s| Instant::now() + Duration::from_secs(s));
    let mut random = Random(setting("DASHKIT_FUZZ_SEED").unwrap_or(1));
    let saved = format!("{}/fuzz-{name}", env!("CARGO_TARGET_TMPDIR"));
    let (announce, announced) = channel::<Vec<u8>>();
    let watchdog = std::thread::spawn({
        let saved = saved.clone();
        move || {
            let mut input = Vec::new();
            loop {
                match announced.recv_timeout(PATIENCE) {
                    Ok(next) => input = next,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        std::fs::write(&saved, &input).unwrap();
                        eprintln!("hang on {saved}");
                        std::process::abort();
                    }
                }
            }
        }
    });
    assert!(seeds.iter().all(|seed| target(seed)), "every seed must be valid");
    let mut pool: Vec<Vec<u8>> = seeds.iter().cycle().take(POOL).map(|s| s.to_vec()).collect();
    let (mut rounds, mut accepted) = (0, 0);
    while deadline.map_or(rounds < QUICK_ROUNDS, |deadline| Instant::now() < deadline) {
        let mut input = random.pick(&pool).clone();
        for _ in 0..=random.below(3) {
            let other = random.pick(&pool);
            mutate(&mut input, other, words, &mut random);
        }
        input.truncate(MAX_LENGTH);
        announce.send(input.clone()).unwrap();
        rounds += 1;
        match catch_unwind(AssertUnwindSafe(|| target(&input))) {
            Ok(false) => {}
            Ok(true) => {
                accepted += 1;
                // Seeds come back now and then, or the pool would decay into comments.
                pool[random.below(POOL)] =
                    if random.below(8) == 0 { random.pick(seeds).to_vec() } else { input };
            }
            Err(_) => {
                std::fs::write(&saved, &input).unwrap();
                panic!("panic on {saved}");
            }
        }
    }
    drop(announce);
    watchdog.join().unwrap();
    println!("{name}: {rounds} inputs, {accepted} accepted");
    assert!(0 < accepted && accepted < rounds, "the mutations must reach both outcomes");
}

fn mutate(input: &mut Vec<u8>, other: &[u8], words: &[&str], random: &mut Random) {
    let at = random.below(input.len() + 1);
    let end = (at + 1 + random.below(16)).min(input.len());
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let (range, bytes): (_, Vec<u8>) = match random.below(8) {
        0 => (at..end, Vec::new()),
        1 => (at..end.min(at + 1), vec![random.below(256) as u8]),
        2 => (at..at, random.pick(&AWKWARD).bytes().collect()),
        3 if !words.is_empty() => (at..at, random.pick(words).bytes().collect()),
        4 => (at..at, input[at..end].repeat(1 << random.below(8))),
        5 => {
            let lines: Vec<&[u8]> = other.split_inclusive(|byte| *byte == b'\n').collect();
            let start = input[..at].iter().rposition(|byte| *byte == b'\n').map_or(0, |n| n + 1);
            (
                start..start,
                lines.get(random.below(lines.len().max(1))).map_or(Vec::new(), |l| l.to_vec()),
            )
        }
        _ => {
            let start = at + input[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length = input[start..].iter().take_while(|byte| is_numeric(byte)).count();
            let number = match random.below(2) {
                0 => random.pick(&AWKWARD[..15]).to_string(),
                _ => random.below(400).to_string(),
            };
            (start..start + length, number.into())
        }
    };
    input.splice(range, bytes);
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ z >> 31) % limit as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
