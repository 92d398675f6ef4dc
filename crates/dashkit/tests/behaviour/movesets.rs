//! Loading, tuning and showing movesets.

use dashkit::moveset::PRESETS;
use dashkit::{Error, Moveset, Registry};

use crate::scenery::floor;
use crate::stage::assert_near;

#[track_caller]
fn refusal(text: &str) -> Error {
    Registry::default().load("mine.toml", text, &[""; 0]).unwrap_err()
}

#[test]
fn each_preset_shown_in_full_loads_as_itself() {
    let mut fingerprints = Vec::new();
    for (name, _) in PRESETS {
        let preset = Moveset::preset(name).unwrap();
        let shown = preset.to_toml();
        assert!(!shown.contains("extends =") && !shown.contains("from ="));
        assert_eq!(Moveset::from_toml(&shown).unwrap().fingerprint(), preset.fingerprint());
        assert!(preset.ability("dash").is_some() && !fingerprints.contains(&preset.fingerprint()));
        fingerprints.push(preset.fingerprint());
    }
}

#[test]
fn a_file_as_people_save_it_is_the_same_moveset() {
    let clean = Moveset::from_toml(
        "extends = 'acrobat'\n[run]\nspeed = 9\n[abilities.dash]\nbutton = 'spare_a'",
    );
    let messy = "\u{feff}# mine\r\n\r\n  Extends='Acrobat'\r\n[ Run ]\r\nSPEED = 9.0 \r\n[Abilities.Dash]\r\nbutton = ['Spare-A']\r\n";
    assert_eq!(Moveset::from_toml(messy).unwrap().fingerprint(), clean.unwrap().fingerprint());
}

#[test]
fn a_fault_is_reported_with_its_file_line_and_remedy() {
    let cases = [
        ("[run]\nsped = 3", 3, "did you mean `speed`?"),
        ("[run]\nspeed = nan", 3, "write a number"),
        ("[run]\nspeed = -1", 3, "use a number from 0"),
        ("[run]\nspeed = '3'", 3, "no quotes"),
        ("[run]\nspeed = 3 3", 3, "key = value"),
        ("[run]\nspeed = 3\nSpeed = 4", 4, "remove one"),
        ("[jump]\nheight = 2\nspeed = 3", 4, "remove one of them"),
        ("[body]\nradius = 0.6", 3, "lower `body.radius`"),
        ("[abilities.dash]\nbutton = 'dsah'", 3, "did you mean `dash`?"),
        ("[abilities.dsah]\nspeed = 3", 2, "from = "),
        ("[abilities.hook]\nkind = 'slid'", 3, "did you mean `slide`?"),
        ("[abilities.bash]\nfrom = 'brawler'", 3, "brawler.dash"),
        ("[abilities.bash]\nfrom = 'acrobats'", 3, "did you mean `acrobat`?"),
        ("[abilities.jump]\nfrom = 'acrobat.dash'", 2, "none of"),
        ("[abilities.slide]\nstop_speed = 9", 2, "below `min_speed`"),
        ("[input]\nbuffer = 30", 3, "s or less"),
        ("mover = 'pixel'", 0, "box"),
    ];
    for (text, line, remedy) in cases {
        let error = refusal(&format!("extends = 'parkour'\n{text}"));
        assert!(error.remedy.contains(remedy), "{text}: {error}");
        if line > 0 {
            assert_eq!(
                (error.file.as_deref(), error.line),
                (Some("mine.toml"), Some(line)),
                "{error}"
            );
        }
    }
    assert!(refusal("[run]\nspeed = 3").remedy.contains("extends"));
    let error = Moveset::preset("parkour").unwrap().tuned(&["dash.sped=3"]).unwrap_err();
    assert_eq!(error.file.as_deref(), Some("--set dash.sped=3"));
}

#[test]
fn a_jump_is_as_high_as_asked_with_either_integrator_at_any_tick_rate() {
    for (preset, height) in
        [("precision", 40.0), ("acrobat", 2.0), ("charger", 3.0), ("parkour", 0.5)]
    {
        for rate in [30, 60, 144, 480] {
            let settings = [format!("jump.height={height}"), format!("time.tick_rate={rate}")];
            let play =
                floor(preset).tuned(&[&settings[0], &settings[1]]).play(&format!("{}J", 2 * rate));
            assert_near(play.peak(), height, 0.015 * height + 0.011);
        }
    }
}

#[test]
fn a_time_to_apex_sets_gravity() {
    let play = floor("parkour").tuned(&["jump.time_to_apex=0.5"]).play("1J 59");
    assert_eq!(play.frame(30).position().y, play.peak());
    assert_near(play.peak(), 1.25, 0.0125);
}

#[test]
fn borrowed_lengths_convert_by_body_height_and_times_do_not() {
    let moveset =
        Moveset::from_toml("extends = 'parkour'\nabilities.dash.from = 'precision'").unwrap();
    let dash = &moveset.values()["abilities"]["dash"];
    assert_near(dash["speed"].as_f64().unwrap(), 240.0 * 1.8 / 11.0, 1e-3);
    assert_eq!((dash["duration"].as_f64(), dash["ultra"].as_f64()), (Some(0.15), Some(1.2)));
    assert!(dash.get("air").is_none(), "it replaces the inherited dash");
}

#[test]
fn a_kind_alone_brings_working_defaults_and_false_removes() {
    let text = "extends = 'precision'\nwall_jump = false\n[abilities]\nclimb = false\nhop.kind = 'air_jump'";
    let moveset = Moveset::from_toml(text).unwrap();
    let names: Vec<&str> = moveset.abilities().map(|(_, name)| name).collect();
    assert_eq!(names, ["carry", "dash", "dream", "hop", "jump", "crouch", "wall_slide"]);
    assert!(!moveset.shares_states_with(&Moveset::preset("precision").unwrap()));
    assert!(moveset.tuned(&["hop.height=9"]).unwrap().shares_states_with(&moveset));
}

#[test]
fn any_ability_binds_to_any_button() {
    let play = floor("parkour").tuned(&["dash.button=spare_c"]).play("1X 30 1Pc");
    assert_eq!(play.starts("dash"), [32]);
}

#[test]
fn the_schema_explains_every_key() {
    fn check(schema: &serde_json::Value, path: &str) -> usize {
        let keys = schema["properties"].as_object().into_iter().flatten();
        let options = schema["anyOf"].as_array().into_iter().flatten();
        let inner =
            options.chain(schema.get("additionalProperties")).map(|inner| check(inner, path));
        let own = keys.map(|(key, inner)| {
            assert!(inner["description"].is_string(), "{path}.{key} has no description");
            1 + check(inner, key)
        });
        own.chain(inner).sum()
    }
    assert!(check(&Registry::default().schema(), "") > 300);
}
