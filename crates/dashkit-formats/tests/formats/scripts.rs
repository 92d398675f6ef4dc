//! Reading and writing scripts.

use dashkit::{Camera, Error, Input, Keys, Stick};
use dashkit_formats::files::Files;
use dashkit_formats::script::{self, Script, Setting, Start, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The first file is the script.
fn open(files: &[(&str, &str)]) -> Result<Script, Error> {
    let memory = files.iter().fold(Files::memory(), |all, (path, text)| all.with(path, *text));
    Script::open(&memory, files[0].0)
}

fn parse(text: &str) -> Result<Script, Error> {
    open(&[("main.tas", text)])
}

/// What a script plays, as strict lines with spaces between them.
fn played(script: Result<Script, Error>) -> String {
    let text = script::write(script.unwrap().inputs().unwrap());
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn first_input(text: &str) -> Input {
    parse(text).unwrap().inputs().unwrap().next().unwrap()
}

#[track_caller]
fn assert_refused(script: Result<Script, Error>, start: &str) {
    let message = script.unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn loose_lines_mean_what_strict_ones_do() {
    for (loose, strict) in [
        ("14RUX", "14,R,U,X"),
        ("14xur", "14,R,U,X"),
        ("\t14 , R,U ,X, ", "14,R,U,X"),
        ("14 R U X", "14,R,U,X"),
        ("1JF160", "1,J,F,160"),
        ("1f22.5,.5", "1,F,22.5,0.5"),
        ("1F22.5 0.5", "1,F,22.5,0.5"),
        ("2,F,", "2,F,0"),
        ("2,F,,0.5", "2,F,0,0.5"),
        ("2,F,400,7", "2,F,360"),
        ("2,F,-20", "2,F,0"),
        ("3LardX", "3,L,X,ARD"),
        ("3,MLU,R", "3,R,MLU"),
        ("3PaD", "3,D,Pa"),
        ("3,PD,pab", "3,Pabd"),
        ("5EBS", "5,B,E,S"),
        ("7,N,O", "7"),
    ] {
        assert_eq!(played(parse(loose)), strict, "{loose}");
    }
    assert_eq!(
        first_input("1,L,K,C,V,H").keys,
        Keys::LEFT | Keys::JUMP_2 | Keys::DASH_2 | Keys::CROUCH_DASH_2 | Keys::GRAB_2
    );
    assert_eq!(first_input("1,F,90,0.5").stick.vector(), [0.5, 0.0].into());
}

#[test]
fn a_malformed_input_line_is_an_error_on_its_line() {
    for line in [
        "5,W",
        "5,R,3",
        "5R 3L",
        "5.5,R",
        "-5,R",
        "5,F,nan",
        "5,F,1,1,1",
        "5F90J",
        "5,A",
        "5,P",
        "5,R # go",
        "5,é",
    ] {
        assert_refused(parse(&format!("1,R\n\n{line}\n")), "main.tas:3: ");
    }
}

#[test]
fn a_stray_line_is_skipped_with_a_warning() {
    let script = parse("2,R\n\\console load 1\nRepaet,3\n***!S10\n0,J\n# note\n1,L").unwrap();
    let warnings: Vec<_> =
        script.warnings().map(|w| (w.line.unwrap(), w.remedy.as_str())).collect();
    assert_eq!(warnings, [(2, "did you mean `console`?"), (3, "did you mean `Repeat`?")]);
    assert_eq!(played(Ok(script)), "2,R 1,L");
    let prose = parse(&"words\n".repeat(1000)).unwrap();
    assert!(prose.warnings().last().unwrap().problem.starts_with("980 more lines"));
    assert_refused(Script::inline("5R RJ"), "inputs:2: `RJ` is not an input");
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let clean = "#Départ\nRepeat,2\n5,R,J\n1,F,22.5\nEndRepeat\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n  "),
        clean.replace(',', " , "),
        clean.replace(',', " "),
        clean.to_lowercase(),
        clean.to_uppercase(),
        clean.trim_end().into(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\n \u{feff} "),
    ];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        let script = Script::open(&Files::memory().with("a.tas", bytes), "a.tas");
        assert_eq!(script.as_ref().unwrap().warnings().count(), 0);
        assert_eq!(played(script), "5,R,J 1,F,22.5 5,R,J 1,F,22.5");
    }
}

#[test]
fn a_long_file_is_read_whole_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("  12,R,J{end}").repeat(30_000);
        assert_eq!(parse(&text).unwrap().frames(), 360_000);
        assert_refused(parse(&(text + "1,W")), "main.tas:30001: ");
    }
    assert_refused(parse(&format!("1\n#{}", "a".repeat(3_000_000))), "main.tas:2: this line is");
    assert_refused(parse("PK\x03\x04\0"), "main.tas:1: this is not a text file");
}

#[test]
fn repeats_nest() {
    assert_eq!(
        played(Script::inline("Repeat,2 1L Repeat,3 2R EndRepeat EndRepeat 1J")),
        "1,L 6,R 1,L 6,R 1,J"
    );
    assert_refused(parse("1\nRepeat,2\n1"), "main.tas:2: this `Repeat` never ends");
    assert_refused(parse("1\nEndRepeat"), "main.tas:2: this `EndRepeat` has no");
    for count in ["0", "10000001", "two", ""] {
        assert_refused(parse(&format!("Repeat,{count}\nEndRepeat")), "main.tas:1: cannot read");
    }
}

#[test]
fn read_takes_a_range_of_lines_with_both_ends() {
    let part = "1,L\n#Start\n2,R\n#  Power Source\n3,U\n#a, b\n4,D\n#Start\n5,J";
    for (command, lines) in [
        ("Read,../Part", "1,L 2,R 3,U 4,D 5,J"),
        ("read ../PART.tas Start", "2,R 3,U 4,D 5,J"),
        ("Read, ..\\part, Start, Power Source", "2,R"),
        ("Read ../part \"Power Source\" \"a, b\"", "3,U"),
        ("Read,../part,a\\, b,7", "4,D"),
        ("Read,../part,3,5", "2,R 3,U"),
        ("Read,../part,0,1", "1,L"),
        ("Read,../part,9,999", "5,J"),
    ] {
        assert_eq!(
            played(open(&[("runs/main.tas", command), ("part.tas", part)])),
            lines,
            "{command}"
        );
    }
}

#[test]
fn a_bad_read_names_its_own_line() {
    let with = |main: &str, part: &str| open(&[("main.tas", main), ("part.tas", part)]);
    assert_refused(with("\nRead,other", ""), "main.tas:2: there is no script `other`");
    assert_refused(
        with("Read,part,start", "#Start"),
        "main.tas:1: part.tas has no label `start`\n  help: did you mean `Start`?",
    );
    assert_refused(with("Read,part,b,a", "#a\n1\n#b"), "main.tas:1: this `Read` ends before");
    assert_refused(with("Read,part", "\n\n1,W"), "part.tas:3: unknown action");
    assert_refused(with("Read,main", ""), "main.tas:1: a script cannot `Read` itself");
    assert_refused(with("Read,part", "Read,main"), "main.tas:1: this `Read` leads back");
    assert_eq!(played(with("1,R\nRead,part", "Read,main,1,1")), "2,R");
}

#[test]
fn play_jumps_forward_after_its_wait() {
    assert_eq!(played(parse("1,R\nPlay,on,3\n9,L\n#on\n2,J")), "1,R 3 2,J");
    assert_refused(parse("#back\n1\nPlay,back"), "main.tas:3: `Play` cannot go back");
}

#[test]
fn the_camera_holds_until_it_is_set_again() {
    let cameras: Vec<_> = Script::inline("1U Camera,90 2U Camera,45,-10 1")
        .unwrap()
        .inputs()
        .unwrap()
        .map(|i| i.camera)
        .collect();
    assert_eq!(cameras, [[0.0, 0.0], [90.0, 0.0], [90.0, 0.0], [45.0, -10.0]].map(Camera::from));
}

#[test]
fn analog_modes_round_to_a_pad_and_end_with_their_file() {
    let written = Stick::polar(33.3, 1.0);
    for mode in ["Circle", "Square", "Precise"] {
        let read = first_input(&format!("AnalogMode,{mode}\n1,F,33.3")).stick;
        assert!(read.vector().distance(written.vector()) < 1e-4, "{mode}");
        assert_eq!(
            first_input(&format!("AnalogMode,{mode}\n1,F,270")).stick.vector(),
            [-1.0, 0.0].into()
        );
    }
    // A thousandth of a degree is less than half a step of the pad.
    let script =
        open(&[("main.tas", "Read,part\n1,F,0.001"), ("part.tas", "AnalogMode,Circle\n1,F,0.001")]);
    assert_eq!(played(script), "1,F,0 1,F,0.001");
}

#[test]
fn console_load_gives_the_start() {
    let start = |text| parse(text).unwrap().start().cloned().unwrap();
    assert_eq!(start("console load 1"), Start::Level);
    assert_eq!(
        start("console hard 2 lvl_3x 1"),
        Start::Room { name: "lvl_3x".into(), spawn: Some(1) }
    );
    assert_eq!(start("console load 2 6"), Start::Room { name: "6".into(), spawn: None });
    assert_eq!(
        start("Console,RMX2,6,-800.25,-336,90"),
        Start::At { position: [-800.25, -336.0], speed: [90.0, 0.0] }
    );
}

#[test]
fn commands_are_modelled_harmless_or_named() {
    let script = parse(
        "RecordCount: 5\nUnsafe\nSet,ScreenShake,Off\nAssert,Equal,True,[[a, b]]\nSet,SuperDashing,True\n\
         Set,GameSpeed,5\nstunpause\nSet,DashMode,Two\n1,Q\nconsole load 1\nChapterTime: 0:49.079(2887)",
    )
    .unwrap();
    assert_eq!(script.warnings().count(), 0);
    let lines: Vec<_> = script.unmodelled().iter().map(|error| error.line.unwrap()).collect();
    assert_eq!(lines, [7, 8, 9, 10]);
    let steps: Vec<_> = script.steps().take(4).collect();
    let sets = [Setting::Superdashing(true), Setting::GameSpeed(0.5)].map(Step::Set);
    assert_eq!(steps, [sets, ["StunPause", "Set,DashMode"].map(Step::Unmodelled)].concat());
}

#[test]
fn length_and_nesting_have_limits() {
    let script = Script::inline("Repeat,10000000 60R 40L EndRepeat").unwrap();
    assert_eq!(script.frames(), script::MAX_FRAMES);
    assert_refused(parse("Repeat,10000000\n101\nEndRepeat"), "main.tas:3: the script lasts over");
    assert_refused(parse("99999999999999999999999,R"), "main.tas:1: the script lasts over");
    let nested = |depth, count| {
        parse(&(format!("Repeat,{count}\n").repeat(depth) + &"EndRepeat\n".repeat(depth)))
    };
    assert!(nested(64, 1).is_ok());
    assert_refused(nested(65, 1), "main.tas:65: `Read` and `Repeat` nest over 64");
    assert_refused(nested(2, 10_000_000), "main.tas:4: the script passes through over");
}

#[test]
fn reads_that_multiply_are_refused_without_being_followed() {
    let text = |i: usize| if i == 30 { "1".into() } else { format!("Read,{}\n", i + 1).repeat(10) };
    let files = (0..=30).fold(Files::memory(), |all, i| all.with(format!("{i}.tas"), text(i)));
    assert!(Script::open(&files, "0.tas").unwrap_err().problem.starts_with("the script "));
    assert_eq!(Script::open(&files, "22.tas").unwrap().frames(), 100_000_000);
}

#[test]
fn format_keeps_every_line_in_its_place() {
    let text = "  # Départ \r\n\r\n5rz\r\n0,j\r\n 12000 onqPxF9\r\n\\stray\r\nRead,a b";
    let tidy = "# Départ\n\n   5,R,Z\n   0,J\n12000,Q,N,O,Px,F,9\n\\stray\nRead,a b\n";
    assert_eq!(script::format(text).unwrap(), tidy);
}

#[test]
fn written_lines_fit_the_editor() {
    assert_eq!(script::write(vec![Input::default(); 10_000]), "9999\n   1\n");
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let pair = |a: f32, b: f32| {
        prop_oneof![Just((0.0, 0.0)), (-a..a, -b..b), (prop::num::f32::ANY, prop::num::f32::ANY)]
    };
    let held = (any::<u32>(), any::<u32>(), pair(400.0, 1.2), pair(720.0, 100.0), 1..4_usize);
    let input = held.prop_map(|(keys, mask, stick, camera, frames)| {
        let (stick, camera) = (Stick::polar(stick.0, stick.1), Camera::new(camera.0, camera.1));
        vec![Input { keys: Keys::from_bits_truncate(keys & mask), stick, camera }; frames]
    });
    prop::collection::vec(input, 0..20).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_inputs_are_written_tidily_and_read_back_exactly(inputs in inputs()) {
        let text = script::write(inputs.iter().copied());
        prop_assert_eq!(&script::format(&text).unwrap(), &text);
        prop_assert_eq!(&Vec::from_iter(parse(&text).unwrap().inputs().unwrap()), &inputs);
        prop_assert_eq!(&Vec::from_iter(Script::inline(&text).unwrap().inputs().unwrap()), &inputs);
    }
}
