//! Shares the screen out among the menu bar, the desktop and the status line.

use super::surface::{Area, cut_bottom, cut_top};

/// The height of the FoxPro program's screen, where the board needs the row of the menu bar.
const DOS_ROWS: u16 = 25;

/// The area of each part of the screen. An area is empty if its part is not shown.
#[derive(Clone, Copy, Default)]
pub struct ScreenLayout {
    pub menu_bar: Area,
    pub desktop: Area,
    pub status: Area,
}

impl ScreenLayout {
    pub fn new(screen: Area) -> ScreenLayout {
        let mut desktop = screen;
        let status = cut_bottom(&mut desktop, 1);
        let has_menu_bar = screen.height != DOS_ROWS && screen.height > 2;
        let menu_bar = cut_top(&mut desktop, has_menu_bar.into());
        ScreenLayout { menu_bar, desktop, status }
    }
}
