//! Timing that holds up on a busy machine.

use cpu_time::ThreadTime;

/// The seconds of this thread's CPU time that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ThreadTime::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// Runs the contenders in turn for some rounds, and gives the best time of each, in seconds.
pub fn best_of<const N: usize>(rounds: u32, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, contender) in best.iter_mut().zip(&mut contenders) {
            *best = dashkit::math::min(*best, timed(contender).0);
        }
    }
    best
}
