//! The quadtree, checked against a plain list of cells.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::pattern::{Count, Rect, Viewport};

/// The obvious way to hold cells, keyed by (y, x) so that it lists in reading order.
type Model = BTreeMap<(i64, i64), u8>;

fn models() -> impl Strategy<Value = Model> {
    let coordinate = || prop_oneof![8 => -70i64..70, 1 => -5000i64..5000];
    prop::collection::btree_map((coordinate(), coordinate()), prop_oneof![Just(1u8), 1u8..], 0..90)
}

fn points() -> impl Strategy<Value = Point> {
    (-150i64..150, -150i64..150).prop_map(|(x, y)| Point::new(x, y))
}

fn listed(model: &Model) -> Vec<(Point, u8)> {
    model.iter().map(|(&(y, x), &state)| (Point::new(x, y), state)).collect()
}

fn built(model: &Model, center: Point) -> Cells {
    listed(model).into_iter().collect::<Cells>().centered_on(center)
}

fn moved(model: &Model, to: impl Fn(i64, i64) -> (i64, i64)) -> Vec<(Point, u8)> {
    listed(&model.iter().map(|(&(y, x), &state)| ((to(x, y).1, to(x, y).0), state)).collect())
}

/// A full square of side 2^level, centered on the origin.
fn full(level: u32) -> Cells {
    let leaf = Node::leaf(Block::from_planes(vec![[u64::MAX; 64]]));
    let root =
        (Block::LEVEL..level).fold(leaf, |node, _| Node::branch([(); 4].map(|()| node.clone())));
    Cells::from_tree(root, level, Point::ORIGIN)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_tree_holds_what_was_put_in_wherever_its_center_is(model in models(), center in points()) {
        let cells = built(&model, center);
        assert_eq!(cells.live(), listed(&model));
        assert_eq!(cells.population(), model.len().into());
        assert_eq!(cells.max_state(), model.values().copied().max().unwrap_or(0));
        let mut by_hand = Cells::default();
        for (point, state) in listed(&model) {
            assert_eq!(cells.get(point), state);
            by_hand.set(point, state);
        }
        assert_eq!(by_hand, cells);
        assert_eq!(cells.shifted(1, 0).unwrap() == cells, model.is_empty());
        let spots = listed(&model).into_iter().map(|(p, _)| Rect::between(p, p));
        let around = spots.reduce(|a, b| Rect {
            min: Rect::between(a.min, b.min).min,
            max: Rect::between(a.max, b.max).max,
        });
        assert_eq!(cells.rect(), around);
    }

    #[test]
    fn transforms_move_each_cell(model in models(), center in points()) {
        let cells = built(&model, center);
        assert_eq!(cells.transformed(Transform::FlipX).live(), moved(&model, |x, y| (-1 - x, y)));
        assert_eq!(cells.transformed(Transform::FlipY).live(), moved(&model, |x, y| (x, -1 - y)));
        assert_eq!(cells.transformed(Transform::Rotate).live(), moved(&model, |x, y| (-1 - y, x)));
    }

    #[test]
    fn crop_clear_and_overlay_agree_with_a_list(
        under in models(), over in models(), a in points(), b in points()
    ) {
        let (cells, area) = (built(&under, b), Rect::between(a, b));
        let (inside, outside): (Vec<_>, Vec<_>) =
            listed(&under).into_iter().partition(|(p, _)| area.contains(*p));
        assert_eq!(cells.cropped(area).live(), inside);
        assert_eq!(cells.cleared(area).live(), outside);
        let both = under.clone().into_iter().chain(over.clone()).collect();
        assert_eq!(cells.overlaid(&built(&over, a)).live(), listed(&both));
    }

    #[test]
    fn a_picture_lights_the_pixels_that_have_cells(model in models(), scale in 0u32..80) {
        let viewport = Viewport { origin: Point::new(-20, -9), scale, width: 50, height: 30 };
        let mut canvas = Canvas::new(viewport);
        built(&model, Point::ORIGIN).draw(&mut canvas);
        let mut expected = vec![0; 50 * 30];
        for (point, state) in listed(&model) {
            let (x, y) = ((point.x >> scale.min(63)) + 20, (point.y >> scale.min(63)) + 9);
            if (0..50).contains(&x) && (0..30).contains(&y) {
                expected[(y * 50 + x) as usize] = if scale == 0 { state } else { 1 };
            }
        }
        let pixels = canvas.finish().pixels;
        let lit: Vec<u8> = pixels.iter().map(|&p| if scale == 0 { p } else { p.min(1) }).collect();
        if scale < 39 {
            assert_eq!(lit, expected);
        } else {
            assert_eq!(lit.contains(&1), !model.is_empty());
        }
    }
}

#[test]
fn a_pattern_beyond_64_bits_is_measured_edited_and_drawn_without_being_listed() {
    let mut cells = full(200);
    let all = Count::from(1u8) << 400u32;
    assert_eq!(cells.population(), all);
    assert_eq!(cells.bounds().unwrap().width, Count::from(1u8) << 200u32);
    cells.set(Point::new(i64::MIN, 7), 0);
    assert_eq!(cells.population(), &all - 1u8);
    let area = Rect::sized(Point::new(3, 5), 1 << 40, 1 << 20).unwrap();
    assert_eq!(cells.cropped(area).population(), (1u64 << 60).into());
    assert_eq!(cells.cleared(area).population(), all - 1u8 - (1u64 << 60));
    assert_eq!(
        cells.cleared(area).overlaid(&cells.cropped(area).centered_on(Point::new(1, 2))),
        cells
    );
    let mut canvas =
        Canvas::new(Viewport { origin: Point::new(-2, 0), scale: 199, width: 4, height: 1 });
    cells.draw(&mut canvas);
    assert_eq!(canvas.finish().pixels, [0, 255, 255, 0]);
}
