use serde_json::{Value, json};

use crate::desk::Desk;

/// A pit that a jump clears.
const PIT: &str = "tile = 8
grid = '''
#..............#
#..............#
#..............#
#..............#
#.S..........G.#
######^^^#######
################
'''
";
const SEALED: &str = "tile = 8\ngrid = '''\n#######\n#..#..#\n#S.#.G#\n#######\n'''";

fn desk() -> Desk {
    Desk::new().with("pit.toml", PIT).with("sealed.toml", SEALED)
}

fn refused(desk: &Desk, line: &str) -> Value {
    let output = desk.run(&format!("{line} --json"));
    assert_eq!(output.status, 1, "{output:?}");
    serde_json::from_str(&output.stdout).unwrap()
}

#[test]
fn run_replays_what_solve_writes() {
    let desk = desk();
    for (level, options) in
        [("pit.toml", "--without dash"), ("pit.toml", "--forgiving 2"), ("parkour", "--first")]
    {
        let solved = desk.json(&format!("solve {level} {options} --budget 300kticks --out a.tas"));
        let run = desk.json(&format!("run {level} a.tas"));
        assert_eq!((&solved["verdict"], &run["outcome"]), (&json!("solved"), &json!("goal")));
        assert_eq!(
            (&solved["frames"], &solved["clock_frames"]),
            (&run["frames"], &run["clock_frames"])
        );
        assert!(
            solved["seconds"].is_f64()
                && solved["exact"] == true
                && desk.read("a.svg").contains("<svg")
        );
    }
}

#[test]
fn a_budget_in_ticks_gives_one_script_on_any_threads_and_no_file_is_replaced() {
    let desk = desk();
    for threads in [1, 3] {
        desk.stdout(&format!("solve pit.toml --budget 200kticks --seed 5 --threads {threads}"));
    }
    assert_eq!(desk.read("pit-route.tas"), desk.read("pit-route-2.tas"));
}

#[test]
fn without_a_route_there_is_a_verdict_and_a_picture_but_no_script() {
    let desk = desk();
    let sealed = refused(&desk, "solve sealed.toml --budget 100kticks --out a.tas");
    assert_eq!((&sealed["verdict"], &sealed["proved"]), (&json!("exhausted"), &json!(true)));
    assert!(sealed["nearest"]["distance"].as_f64().unwrap() > 0.0);
    assert!(desk.path("a.svg").exists() && !desk.path("a.tas").exists());
    let hurried = refused(&desk, "solve pit.toml --without jump,dash --budget 5kticks");
    assert_eq!((&hurried["verdict"], &hurried["frames"]), (&json!("out_of_budget"), &Value::Null));
}

#[test]
fn optimize_shortens_a_script_and_keeps_its_start() {
    let desk = desk().with("slow.tas", "console load 1 24.25 40\n30\n16,R\n14,R,J\n90,R\n");
    let found = desk.json("optimize pit.toml slow.tas --budget 200kticks --out fast.tas");
    assert!(
        found["clock_frames"].as_u64().unwrap() + 30
            < found["given_clock_frames"].as_u64().unwrap()
    );
    assert!(desk.read("fast.tas").contains("console load 1 24.25 40\n"));
    assert_eq!(desk.json("run pit.toml fast.tas")["clock_frames"], found["clock_frames"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_best_route() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    // The script jumps, which draws a warning once Ctrl-C is being caught.
    let desk = desk().with("jump.tas", "18,R\n14,R,J\n90,R\n");
    let mut command =
        desk.command("optimize pit.toml jump.tas --without jump --budget 1h --threads 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = std::io::BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(stderr.next().unwrap().unwrap().contains("ruled out"));
    std::thread::sleep(std::time::Duration::from_secs(2));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(desk.json("run pit.toml pit-route.tas")["outcome"], "goal");
}

#[test]
fn reach_draws_two_maps_and_names_the_smallest_sets() {
    let desk = desk();
    let found = desk.json("reach pit.toml --budget 600kticks --without climb,wall_jump");
    let sets = found["goal"]["smallest_sets"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(sets.iter().map(|set| set["abilities"].clone())),
        json!([["dash"], ["jump"]])
    );
    assert!(found["adds"]["dash"].as_u64().unwrap() > 0 && found["adds"]["carry"] == 0);
    assert!(desk.read("pit-reach.svg").contains("more with dash"));
    assert!(desk.read("pit-reach-times.svg").contains("under "));
}

#[test]
fn bad_requests_are_refused_before_any_search() {
    let desk = desk().with("short.tas", "3,R\n");
    for (line, place) in [
        ("solve room.toml", "no goal"),
        ("solve pit.toml --without dahs", "did you mean `dash`"),
        ("solve pit.toml --budget 10", "10s"),
        ("solve pit.toml --budget 20M", "20Mticks"),
        ("solve pit.toml --budget 1e400s", "10s"),
        ("solve pit.toml --memory 1MB", "memory"),
        ("solve pit.toml --forgiving 99", "forgiving"),
        ("solve pit.toml --budget 1h --out pit.toml", "input"),
        ("solve pit.toml --budget 1h --out missing/a.tas", "missing"),
        ("reach pit.toml --budget 1h --picture a.gif", "a.gif"),
        ("optimize pit.toml short.tas", "does not reach the goal"),
    ] {
        desk.assert_refused(line, place);
    }
}
