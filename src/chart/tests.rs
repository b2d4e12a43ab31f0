//! Axes and bins hold their values, and any chart can be drawn at any size.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::sys::{Interrupt, Task};

fn chart(data: ChartData) -> Chart {
    Chart { title: "Title".into(), x_label: "x".into(), y_label: "y".into(), data }
}

fn line(points: &[(f64, f64)]) -> Chart {
    chart(ChartData::Series(vec![Series { name: "a".into(), stretches: vec![points.into()] }]))
}

#[test]
fn ticks_are_round_numbers() {
    let labels = |values: [f64; 2]| {
        let labels = ChartAxis::around(values.into_iter(), 5).labels();
        Vec::from_iter(labels.into_iter().map(|(_, text)| text)).join(" ")
    };
    assert_eq!(labels([3.0, 97.0]), "0 20 40 60 80 100");
    assert_eq!(labels([-0.1, 0.3]), "-0.1 0 0.1 0.2 0.3");
    assert_eq!(labels([0.0, 2.0]), "0 1 2");
    assert_eq!(labels([0.0, 0.0]), "-1 0 1");
    assert_eq!(labels([0.0, 2.9e12]), "0 1e12 2e12 3e12");
}

#[test]
fn each_whole_number_of_a_few_has_a_bin_of_its_own() {
    let bins = Bins::of(&[1.0, 2.0, 2.0, 4.0], None);
    assert_eq!((bins.edges, bins.counts), (vec![1.0, 2.0, 3.0, 4.0, 5.0], vec![1, 2, 0, 1]));
    assert_eq!(Bins::of(&[0.0, 1.0, 2.0, 3.0, 4.0], Some(2)).counts, [2, 3]);
}

#[test]
fn a_line_passes_through_its_points_in_the_picture() {
    let mut bytes = Vec::new();
    let peak = line(&[(0.0, 0.0), (8.0, 10.0), (10.0, 0.0)]);
    write_png(&peak, (400, 300), &Task::new(&Interrupt::default()), &mut bytes).unwrap();
    let mut pixels = vec![0; 400 * 300 * 3];
    let decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    let colored = pixels.chunks(3).enumerate().filter(|(_, pixel)| *pixel == series_color(0));
    // The legend lies above this row.
    let places: Vec<_> =
        colored.map(|(at, _)| (at % 400, at / 400)).filter(|it| it.1 > 36).collect();
    let across = ChartAxis::spanning(places.iter().map(|place| place.0 as f64));
    assert!((across.dot_of(places[0].0 as f64, 101) - 80.0).abs() < 2.0, "{:?}", places[0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_numbers_fit_their_axis_and_their_bins(
        values in prop::collection::vec(prop_oneof![
            (-9..9).prop_map(f64::from),
            (0..3).prop_map(|steps| 1e17 + 16.0 * f64::from(steps)),
            any::<f64>().prop_map(|value| value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE)),
        ], 1..4),
        count in prop::option::of(1..MAX_BINS),
        size in (0..40usize, 0..16usize),
    ) {
        let (axis, bins) = (ChartAxis::around(values.iter().copied(), size.0), Bins::of(&values, count));
        prop_assert!(values.iter().all(|value| (axis.low..=axis.high).contains(value)));
        prop_assert!((2..size.0 + 5).contains(&axis.ticks.len()));
        prop_assert!(bins.edges.is_sorted_by(|a, b| a < b));
        prop_assert_eq!(bins.counts.iter().sum::<u64>(), values.len() as u64);
        let points: Vec<_> = values.iter().copied().zip(values.iter().copied().rev()).collect();
        for (chart, symbol) in [(line(&points), '*'), (chart(ChartData::Histogram(bins)), '#')] {
            prop_assert!(to_text(&chart).lines().skip(2).any(|line| line.contains(symbol)));
            let layout = CharacterLayout::new(&chart, size, (2, 4), |_| '*');
            prop_assert!(layout.is_none_or(|it| it.left + it.width <= size.0));
        }
    }
}
