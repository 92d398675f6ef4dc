//! The header's keys are the engine's.

use dashkit::Keys;

#[test]
fn every_key_is_in_the_header_with_its_bit() {
    let header = include_str!("../../include/dashkit.h");
    for (name, key) in Keys::all().iter_names() {
        let name = name.strip_suffix("_2").map_or(name.into(), |first| format!("SECOND_{first}"));
        assert!(header.contains(&format!("DK_KEY_{name} = {},", key.bits())), "{name}");
    }
}
