//! Fuzz targets for scripts, dumps and movesets. Whatever is accepted is also played.

use dashkit::moveset::PRESETS;
use dashkit::{Game, Moveset, Registry};
use dashkit_formats::dump::Dump;
use dashkit_formats::files::Files;
use dashkit_formats::level::{Level, Stage};
use dashkit_formats::play::{self, Playback};
use dashkit_formats::script::{self, Script};

use crate::fuzzer::fuzz;

const ROOM: &str = "spawn = [20, 24]\ngrid = '''\n#......#\n#......#\n#....#.#\n########'''";

fn room(moveset: Moveset) -> Option<(Stage, Game)> {
    let stage = Level::from_toml(ROOM).unwrap().stage(&moveset).ok()?;
    let game = stage.game(moveset).ok()?;
    Some((stage, game))
}

#[test]
fn fuzz_scripts() {
    let seeds: [&[u8]; 3] = [
        b"console load 1 20.25 24 90 0\n   1\n#Start\n  14,R,U,X\nRepeat,3\n2rj\n 1,F,346.9,0.69\nEndRepeat\n#End\n",
        b"AnalogMode,Precise\n3,ARD,ML,Pab,F,12\nCamera,90,-10\nRead,part,Start,End\nPlay,on,2\n9L\n# on\n***S\n4Z\n",
        b"Set,Superdashing,true\n5RZ\nSet GameSpeed 5\nSet,Player.Speed,100,-5\nRead \"part.tas\" 2\nStunPause\n1,Q\n",
    ];
    let words = [
        "Read,main\n",
        "Read,part,1,",
        "Repeat,9\n",
        "EndRepeat\n",
        "Play,",
        "#",
        ",F",
        "P",
        "A",
        "[",
        ", ",
    ];
    let (stage, game) = room(Moveset::preset("precision").unwrap()).unwrap();
    fuzz("scripts", &seeds, &words, |bytes| {
        let open = |main: &[u8]| {
            let part = b"#Start\nAnalogMode,Square\n2,F,30\n#End\n3,J\n".as_slice();
            Script::open(&Files::memory().with("main.tas", main).with("part.tas", part), "main.tas")
        };
        let Ok(script) = open(bytes) else { return false };
        let Ok(text) = Files::memory().with("main.tas", bytes).read_text("main.tas", u64::MAX)
        else {
            return false;
        };
        let tidy = script::format(&text).unwrap();
        assert_eq!(script::format(&tidy).unwrap(), tidy);
        let tidied = open(tidy.as_bytes()).unwrap();
        assert_eq!(tidied.frames(), script.frames());
        assert!(tidied.steps().take(200).eq(script.steps().take(200)));
        let mut game = game.clone();
        let mut playback = Playback::new(&stage, &mut game, &script);
        // Retuning is slow, and would leave the parser little of the time.
        let frames = if bytes.len() % 32 == 0 { 60 } else { 0 };
        (0..frames).all(|_| playback.advance(&mut game).is_ok_and(|frame| frame.is_some()));
        true
    });
}

#[test]
fn fuzz_dumps() {
    let seed = "Line\tInputs\tFrames\tTime\tPosition\tSpeed\tState\tStatuses\tRoom\n\
                1\t1/   1\t1\t0:00.017(1)\t\t\t\t\t\n\
                2\t1/   2\t2\t0:00.034(2)\t20.00, 24.00\t0.00, 0.00\tStNormal\tCanDash Coyote(5)\t[1]\n\
                3\t1/   9,R,F,90\t3\t0:00.051(3)\t20.28, 24.00\t16.67, 0.00\tStNormal\tCanDash\t[1]\n";
    let (stage, game) = room(Moveset::preset("precision").unwrap()).unwrap();
    fuzz(
        "dumps",
        &[seed.as_bytes()],
        &["Dead", "NoControl(3)", "StIntroJump", ", ", "/", ",Q"],
        |bytes| {
            let dump = Dump::open(&Files::memory().with("dump.txt", bytes), "dump.txt");
            dump.and_then(|dump| dump.compare(&stage, &mut game.clone())).is_ok()
        },
    );
}

#[test]
fn fuzz_movesets() {
    let without_comments = |text: &str| {
        text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
    };
    let texts: Vec<String> = PRESETS.iter().map(|(_, text)| without_comments(text)).collect();
    let seeds: Vec<&[u8]> = texts.iter().map(String::as_bytes).collect();
    let words = [
        "extends = 'precision'\n",
        "from = 'superdash'\n",
        "[abilities.dash]\n",
        "true",
        "[",
        "{",
        "=",
        ".",
    ];
    let script = Script::inline("9R 6RJ 12RX 3RDZ 8LJG 9UG 4B 4E 9RK 9F200,0.6").unwrap();
    let registry = Registry::default();
    fuzz("movesets", &seeds, &words, |bytes| {
        let files = Files::memory().with("mine.toml", bytes);
        let Ok(moveset) = dashkit_formats::moveset::read(&registry, &files, "mine.toml", &[""; 0])
        else {
            return false;
        };
        if let Some((stage, mut game)) = room(moveset) {
            let report = play::play(&stage, &mut game, &script).unwrap();
            assert!(report.position.iter().all(|n| n.is_finite()), "{report:?}");
        }
        true
    });
}
