use crate::stage::{Stage, assert_near};

#[test]
fn a_curved_hyper_lands_with_an_ultra() {
    let play = Stage::new("superdash").grid(8.0, "P\n################").play("5RZ 1RDJ 8R 1RJ");
    assert_eq!(play.jumps(), [(6, "hyper"), (15, "jump")]);
    assert_eq!(play.cues("ultra"), [14]);
    assert_near(play.frame(15).velocity.x, 378.933, 0.001);
}
