//! `tests/screen/pixels.rs` decodes what the encoders write.

use super::*;

const WINDOW: WindowSize = WindowSize { columns: 80, rows: 25, width: 0, height: 0 };
const SIXEL: Option<GraphicsProtocol> = Some(GraphicsProtocol::Sixel(256));

fn support(environment: &str, replies: &str) -> Option<PixelSupport> {
    let variable = |name: &str| {
        let mut settings = environment.split(' ').filter_map(|pair| pair.split_once('='));
        settings.find(|setting| setting.0 == name).unwrap_or_default().1.to_owned()
    };
    let mut report = TerminalReport::default();
    replies.split(' ').for_each(|reply| report.take(format!("\x1b{reply}").as_bytes()));
    report.support(GraphicsChoice::detect(variable).unwrap(), WINDOW)
}

#[test]
fn the_replies_choose_the_protocol_unless_the_environment_does() {
    use GraphicsProtocol::{Iterm2, Kitty, Sixel};
    for (environment, replies, protocol) in [
        ("", "", None),
        ("", "[6;20;10t [?62;22c", None),
        ("", "[6;20;10t [?4;6c", None),
        ("", "[?62;4c", None),
        ("", "[6;0;0t [?62;4c", None),
        ("", "[6;20;10t [?62;4;22c", SIXEL),
        ("", "[4;500;800t [?62;4c [?1;0;16S", Some(Sixel(16))),
        ("", "_Gi=31;OK [6;20;10t [?62;4c", Some(Kitty)),
        ("", "_Gi=31;ENOTSUP [6;20;10t [?62c", None),
        ("", "P>|iTerm2 [6;20;10t [?62;4c", Some(Iterm2)),
        ("LC_TERMINAL=iTerm2", "[6;20;10t [?62c", Some(Iterm2)),
        ("LC_TERMINAL=iTerm2", "", None),
        ("", "P>|tmux [6;20;10t [?1;2;4c", None),
        ("TMUX=/tmp/x", "[6;20;10t [?62;4c", None),
        ("TERM=screen-256color", "[6;20;10t [?62;4c", None),
        ("FOXLIFE_GRAPHICS=none", "[6;20;10t [?62;4c", None),
        ("FOXLIFE_GRAPHICS=sixel TMUX=/tmp/x", "", SIXEL),
        ("FOXLIFE_GRAPHICS=iterm2", "_Gi=31;OK [?62c", Some(Iterm2)),
    ] {
        let found = support(environment, replies).map(|support| support.protocol);
        assert_eq!(found, protocol, "{environment} {replies}");
    }
    let character = support("", "[4;400;640t [?62;4c").unwrap().character;
    assert_eq!(character, CharacterSize { width: 8, height: 16 });
}

#[test]
fn a_window_with_a_border_and_room_to_spare_gives_the_size_of_its_characters() {
    let mut report = TerminalReport::default();
    for (columns, rows, width, height) in
        [(59, 19, 600, 400), (80, 27, 804, 544), (30, 9, 313, 199)]
    {
        let window = WindowSize { columns, rows, width, height };
        assert_eq!(
            report.character(window),
            Some(CharacterSize { width: 10, height: 20 }),
            "{window:?}"
        );
        report.remember(window);
    }
}

#[test]
fn pictures_are_compared_by_color_and_reduced_to_their_most_distinct() {
    let image = |palette: &[[u8; 3]], pixels: &[u8]| IndexedImage {
        width: pixels.len(),
        height: 1,
        palette: palette.into(),
        pixels: pixels.into(),
    };
    let (black, gray, white) = ([0; 3], [20; 3], [255; 3]);
    let three = image(&[black, gray, white], &[0, 1, 2]);
    assert!(three.looks_like(&image(&[white, gray, black], &[2, 1, 0])));
    assert!(!three.looks_like(&image(&[white, gray, black], &[0, 1, 2])));
    assert!(three.reduced(2).looks_like(&image(&[black, white], &[0, 0, 1])));
}
