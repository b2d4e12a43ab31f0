//! The pictures' tests.

use std::fs::{self, File};

use super::*;

use crate::pattern::{Board, parse_rle};

const GLIDER: &str = "bo$2bo$3o!";
const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";

fn game(board: Board, rle: &str) -> Position {
    Position { cells: parse_rle(rle).unwrap(), ..Position::empty(board) }
}

fn lasting(generations: u64) -> ExportOptions {
    ExportOptions { generations: Some(generations.into()), ..ExportOptions::default() }
}

fn export(
    path: &Path,
    position: &Position,
    options: &ExportOptions,
) -> Result<String, ExportError> {
    render(path, position, &Theme::default(), options, Resources::default(), &Task::default())
}

/// The GIF's frames as they are shown.
fn frames(position: &Position, options: &ExportOptions) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.gif");
    export(&path, position, options).unwrap();
    let mut decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![9; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            screen[y * width + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
        }
        frames.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

/// The PNG's width and palette indices.
fn pixels(position: &Position, options: &ExportOptions) -> (u32, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("still.PNG");
    export(&path, position, options).unwrap();
    let mut reader =
        png::Decoder::new(std::io::BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width, pixels)
}

#[test]
fn an_oscillators_gif_ends_just_before_its_first_frame_comes_round() {
    let position = game(Board::INFINITE, PENTADECATHLON);
    let (once, longer) =
        (frames(&position, &ExportOptions::default()), frames(&position, &lasting(16)));
    assert_eq!((once.len(), longer.len()), (15, 16));
    assert_eq!(once, longer[..15]);
    assert_eq!(longer[15], once[0]);
    assert_ne!(once[14], once[0]);
}

#[test]
fn a_ship_loops_in_place_on_the_plane_and_all_the_way_round_a_torus() {
    let followed = frames(&game(Board::INFINITE, GLIDER), &ExportOptions::default());
    assert_eq!(followed.len(), 4);
    for frame in followed {
        assert_eq!(frame.iter().filter(|&&pixel| pixel == 1).count(), 5 * 24 * 24);
    }
    assert_eq!(frames(&game(Board::torus(6, 6), GLIDER), &ExportOptions::default()).len(), 24);
}

#[test]
fn a_png_shows_the_whole_board_at_the_generation_asked_for() {
    let options = ExportOptions { cell_size: Some(1), ..lasting(1) };
    let shown = pixels(&game(Board::bounded(4, 3), "$3o!"), &options);
    assert_eq!(shown, (4, vec![0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]));
}

#[test]
fn a_vast_pattern_is_zoomed_out_and_loses_nothing_from_sight() {
    let position = game(Board::INFINITE, "2o1000000000000b2o$2o1000000000000b2o!");
    let (width, pixels) = pixels(&position, &ExportOptions::default());
    assert!((1024..=2048).contains(&width));
    assert_eq!(pixels.iter().filter(|&&pixel| pixel != 0).count(), 2);
}

#[test]
fn the_csv_has_a_row_for_each_step_and_for_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.csv");
    let options = ExportOptions { step: 2u8.into(), ..lasting(4) };
    export(&path, &game(Board::INFINITE, "b2o$2o$bo!"), &options).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "generation,population\n0,5\n2,7\n4,8\n");
}

#[test]
fn what_is_refused_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, position) = (folder.path().join("old.gif"), game(Board::CLASSIC, GLIDER));
    fs::write(&path, "old").unwrap();
    let huge = ExportOptions { cell_size: Some(u32::MAX), ..lasting(1) };
    assert!(matches!(export(&path, &position, &huge), Err(ExportError::TooLarge { .. })));
    assert!(matches!(
        export(&path, &position, &lasting(1 << 40)),
        Err(ExportError::TooLong { .. })
    ));
    let task = Task::default();
    task.interrupt().raise();
    let interrupted =
        render(&path, &position, &Theme::default(), &lasting(9), Resources::default(), &task);
    assert!(matches!(interrupted, Err(ExportError::Analysis(AnalysisError::Interrupted(_)))));
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn a_tall_picture_has_each_cell_in_its_row_across_the_bands() {
    let position = game(Board::torus(1, 1100), "511$o$o511$o$o75$o!");
    let (_, pixels) =
        pixels(&position, &ExportOptions { cell_size: Some(1), ..ExportOptions::default() });
    let live: Vec<_> = (0..pixels.len()).filter(|&y| pixels[y] == 1).collect();
    assert_eq!(live, [511, 512, 1023, 1024, 1099]);
}
