//! Cuts what is seen of a frame's pictures into rectangles, and sends those that have changed.

use std::io;

use crossterm::{cursor, queue};
use ratatui::buffer::{Buffer, Cell};

use crate::graphics::{
    CharacterSize, GraphicsProtocol, ImagePlacement, IndexedImage, MAX_SIXEL_SIDE, PixelSupport,
    delete_kitty_image,
};
use crate::tui::surface::{Area, PlacedImage, picture_at, picture_mark};

/// A change sends no more than about so many rows of pixels again. Smaller pieces would be too many
/// for xterm, which keeps 16 pictures.
const PIECE_HEIGHT: u16 = 240;

/// A rectangle of characters that shows part of a picture.
struct ShownPiece {
    area: Area,
    id: u32,
    image: IndexedImage,
}

/// The pieces of pictures that the terminal has.
#[derive(Default)]
pub struct PictureLayer {
    shown: Vec<ShownPiece>,
    /// How they were sent.
    protocol: Option<GraphicsProtocol>,
}

impl PictureLayer {
    /// Gives the sequences that bring the pictures up to date, to be sent after the frame's text.
    /// All marks in `frame` become that of the first picture, so that no text is sent for a change
    /// from one picture to another.
    pub fn update(
        &mut self,
        frame: &mut Buffer,
        pictures: &[PlacedImage],
        support: PixelSupport,
    ) -> io::Result<Vec<u8>> {
        let (mut out, mut old) = (Vec::new(), std::mem::take(&mut self.shown));
        let mut taken = Vec::from_iter(old.iter().map(|piece| piece.id));
        let [width, height] = [support.character.width, support.character.height].map(usize::from);
        self.protocol = Some(support.protocol);
        for (index, PlacedImage { area: whole, image }) in pictures.iter().enumerate() {
            // A worker may have changed the view since it was fitted. The next frame mends that.
            if (image.width, image.height)
                != (usize::from(whole.width) * width, usize::from(whole.height) * height)
            {
                whole
                    .intersection(frame.area)
                    .positions()
                    .for_each(|place| erase_mark(&mut frame[place], index));
                continue;
            }
            for area in visible_pieces(frame, index, *whole, support.character) {
                let [left, top, columns, rows] =
                    [area.x - whole.x, area.y - whole.y, area.width, area.height].map(usize::from);
                let image =
                    image.cropped(left * width, top * height, columns * width, rows * height);
                let before = old.extract_if(.., |piece| piece.area == area).next();
                let id = before.as_ref().map_or_else(|| free_id(&mut taken), |piece| piece.id);
                if !before.is_some_and(|piece| piece.image.looks_like(&image)) {
                    queue!(out, cursor::MoveTo(area.x, area.y))?;
                    let placement = ImagePlacement { id, columns: area.width, rows: area.height };
                    support.protocol.write(&image, Some(placement), &mut out);
                }
                self.shown.push(ShownPiece { area, id, image });
            }
        }
        for place in self.shown.iter().flat_map(|piece| piece.area.positions()) {
            frame[place].set_char(picture_mark(0));
        }
        self.delete(&old, &mut out);
        Ok(out)
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Forgets every picture, before the screen is cleared.
    pub fn clear(&mut self, out: &mut Vec<u8>) {
        let shown = std::mem::take(&mut self.shown);
        self.delete(&shown, out);
    }

    /// In the other protocols, a picture goes when text is written over it.
    fn delete(&self, pieces: &[ShownPiece], out: &mut Vec<u8>) {
        if self.protocol == Some(GraphicsProtocol::Kitty) {
            pieces.iter().for_each(|piece| delete_kitty_image(piece.id, out));
        }
    }
}

fn erase_mark(cell: &mut Cell, index: usize) {
    if picture_at(cell) == Some(index) {
        cell.set_char(' ');
    }
}

fn free_id(taken: &mut Vec<u32>) -> u32 {
    // Far from the small numbers that other programs in the same terminal are likely to use.
    const FIRST_ID: u32 = 0x00f0_c500;
    let id = (FIRST_ID..u32::MAX).find(|id| !taken.contains(id)).unwrap_or(FIRST_ID);
    taken.push(id);
    id
}

/// Rectangles that cover the characters where a picture is seen. They are cut along a fixed grid,
/// so that a menu changes only those that it touches.
fn visible_pieces(
    frame: &Buffer,
    index: usize,
    whole: Area,
    character: CharacterSize,
) -> Vec<Area> {
    let max_columns = MAX_SIXEL_SIDE as u16 / character.width;
    // Three rows of an even height are a whole number of sixel bands.
    let max_rows = (PIECE_HEIGHT / character.height).max(1).next_multiple_of(3);
    let mut pieces: Vec<Area> = Vec::new();
    // A picture on the last row would scroll the screen.
    for y in whole.top()..whole.bottom().min(frame.area.bottom().saturating_sub(1)) {
        let is_seen = |&x: &u16| frame.cell((x, y)).and_then(picture_at) == Some(index);
        let seen = Vec::from_iter((whole.left()..whole.right()).filter(is_seen));
        for run in
            seen.chunk_by(|&left, &x| x == left + 1 && !(x - whole.x).is_multiple_of(max_columns))
        {
            let row = Area::new(run[0], y, run.len() as u16, 1);
            let is_above = |it: &&mut Area| (it.x, it.width, it.bottom()) == (row.x, row.width, y);
            match pieces
                .iter_mut()
                .rfind(is_above)
                .filter(|_| !(y - whole.y).is_multiple_of(max_rows))
            {
                Some(piece) => piece.height += 1,
                None => pieces.push(row),
            }
        }
    }
    pieces
}
