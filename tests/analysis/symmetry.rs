//! One apgcode for an object, over the symmetries that its rule has.

use crate::common::Sandbox;
use crate::{answer, words};

#[test]
fn a_hexagonal_rule_counts_an_object_once_in_all_twelve_orientations() {
    let codes = ["2o!", "o$o!", "o$bo!"]
        .map(|rle| answer("identify --rule B2/S34H", rle)["apgcode"].clone());
    assert_eq!(codes, ["xp2_3"; 3]);
    let search = Sandbox::new().json(&words("census --soups 300 --seed a --rule B2/S34H"));
    assert_eq!(search["objects"].as_object().unwrap().len(), 12, "{search}");
}

#[test]
fn convert_and_identify_give_the_same_code() {
    // Life, and also a birth when all but the west and north-west neighbors are alive.
    let lopsided = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIHogIAAgAAWaH7\
        oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for (rule, rle, code) in [
        (lopsided, "b2o$o2bo$b2o!", "xs6_2552"),
        ("B3/S23", "b2o$o2bo$b2o!", "xs6_696"),
        ("B2/S34H", "o$bo!", "xp2_3"),
    ] {
        assert_eq!(answer(&format!("identify --rule {rule}"), rle)["apgcode"], code);
        let sandbox = Sandbox::new();
        sandbox.write("in.rle", format!("x = 0, y = 0, rule = {rule}\n{rle}"));
        sandbox.run(&words("convert in.rle out.apg")).success();
        let written = std::fs::read_to_string(sandbox.path("out.apg")).unwrap();
        assert_eq!(written.trim().split('/').next(), Some(code));
    }
}
