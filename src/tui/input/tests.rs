//! Real sequences, cut up in every way and fed to the decoder under a pretended clock.

use std::time::Duration;

use super::burst::BurstDecoder;
use super::decoder::Decoder;
use super::pasted::{Role, is_paste_in_command_window, is_paste_in_field, is_paste_on_board};
use super::{Button, Gesture, MAX_PASTE_BYTES, Mouse, TerminalEvent, UserInput};
use crate::sys::test_rng::TestRng;
use crate::tui::surface::ScreenPoint;

/// Feeds each part after its delay in milliseconds, and then waits for good.
fn decode(parts: &[(u64, &[u8])]) -> Vec<UserInput> {
    let (mut decoder, mut now, mut inputs) = (BurstDecoder::default(), Duration::ZERO, Vec::new());
    for &(delay, bytes) in parts.iter().chain(&[(1_000_000, &b""[..])]) {
        now += Duration::from_millis(delay);
        while let Some(deadline) = decoder.deadline().filter(|&deadline| deadline <= now) {
            inputs.extend(decoder.expire(deadline));
        }
        inputs.extend(decoder.feed(bytes, now));
    }
    inputs
}

fn keys(names: &str) -> Vec<UserInput> {
    names.split_whitespace().map(|name| UserInput::Key(name.parse().unwrap())).collect()
}

fn mouse(gesture: Gesture) -> Vec<UserInput> {
    vec![UserInput::Mouse(Mouse { within: None, gesture, at: ScreenPoint::new(29, 19) })]
}

fn samples() -> Vec<(&'static [u8], Vec<UserInput>)> {
    vec![
        (b"\x1b[<0;30;20M", mouse(Gesture::Press(Button::Left))),
        (b"\x1b[<0;30;20m", mouse(Gesture::Release)),
        (b"\x1b[<34;30;20M", mouse(Gesture::Drag(Button::Right))),
        (b"\x1b[<65;30;20M", mouse(Gesture::Wheel(1))),
        (b"\x1b[M >4", mouse(Gesture::Press(Button::Left))),
        (b"\x1b[32;30;20M", mouse(Gesture::Press(Button::Left))),
        (b"\x1b[<66;30;20M", vec![]),
        (b"\x1b[C", keys("Right")),
        (b"\x1bOA", keys("Up")),
        (b"\x1bOP", keys("F1")),
        (b"\x1b[[B", keys("F2")),
        (b"\x1b[1;5D", keys("Ctrl+Left")),
        (b"\x1b[1;2R", keys("Shift+F3")),
        (b"\x1b[21~", keys("F10")),
        (b"\x1b[3$", keys("Shift+Delete")),
        (b"\x1b[Z", keys("Shift+Tab")),
        (b"\x1d", keys("Ctrl+]")),
        ("é".as_bytes(), keys("é")),
        ("🦊".as_bytes(), keys("🦊")),
        (b"\x1b[200~0q\r\x1b[A3o!\x1b[201~", vec![UserInput::Paste("0q\n\x1b[A3o!".into())]),
        (b"\x1b[?62;4;22c", vec![]),
        (b"\x1b[>0;276;0c", vec![]),
        (b"\x1b[?2026;2$y", vec![]),
        (b"\x1b[?0u", vec![]),
        (b"\x1b[24;80R", vec![]),
        (b"\x1b[6;20;10t", vec![]),
        (b"\x1b[0n", vec![]),
        (b"\x1b[I", vec![]),
        (b"\x1bP>|XTerm(390)\x1b\\", vec![]),
        (b"\x1bP1$r0q\x1b\\", vec![]),
        (b"\x1b]11;rgb:0000/0000/0000\x07", vec![]),
        (b"\x1b]10;rgb:0/0/0\x1b\\", vec![]),
        (b"\x1b_Gi=31;OK\x1b\\", vec![]),
    ]
}

/// What a long wait may add: Esc, or Alt with a byte that starts a sequence, which were reported
/// before the rest came.
fn without_early_keys(mut inputs: Vec<UserInput>) -> Vec<UserInput> {
    let early = keys("Esc Alt+[ Alt+] Alt+_ Alt+O Alt+P");
    inputs.retain(|input| !early.contains(input));
    inputs
}

#[test]
fn no_cut_and_no_delay_changes_what_a_sequence_means() {
    for (bytes, meaning) in samples() {
        for cut in 0..=bytes.len() {
            for delay in [0, 2, 30, 49, 80, 300, 700, 60_000] {
                let inputs = decode(&[(0, &bytes[..cut]), (delay, &bytes[cut..]), (0, b"\x03")]);
                let is_late = delay > 500 || delay > 50 && cut == 1;
                let inputs = if is_late { without_early_keys(inputs) } else { inputs };
                let expected = [meaning.clone(), keys("Ctrl+C")].concat();
                assert_eq!(inputs, expected, "{} at {cut}, {delay} ms", bytes.escape_ascii());
            }
        }
    }
}

#[test]
fn a_stream_of_sequences_means_the_same_when_it_comes_byte_by_byte() {
    let (samples, (mut rng, rounds)) = (samples(), TestRng::for_fuzzing(300));
    for round in 0..rounds {
        let delays: &[u64] = if round % 2 == 0 { &[0, 0, 2, 30, 49] } else { &[0, 10, 80, 400] };
        let (mut parts, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..8 {
            let (bytes, meaning) = &samples[rng.below(samples.len())];
            parts.extend(bytes.chunks(1).map(|byte| (rng.pick(delays), byte)));
            parts.push((0, b"\x0c"));
            expected.extend([meaning.clone(), keys("Ctrl+L")].concat());
        }
        let inputs =
            if round % 2 == 0 { decode(&parts) } else { without_early_keys(decode(&parts)) };
        assert_eq!(inputs, expected, "{parts:?}");
    }
}

#[test]
fn after_any_damaged_sequence_the_keys_work_again() {
    let (samples, (mut rng, rounds)) = (samples(), TestRng::for_fuzzing(3000));
    for _ in 0..rounds {
        let sample = samples[rng.below(samples.len())].0;
        let bytes = rng.damage(sample);
        let (first, second) = bytes.split_at(rng.below(bytes.len() + 1));
        let inputs = decode(&[(0, first), (rng.pick(&[0, 80, 900]), second), (900, b"\x03")]);
        assert_eq!(inputs.last(), keys("Ctrl+C").last(), "{}", bytes.escape_ascii());
    }
}

#[test]
fn esc_alone_comes_at_once_and_before_a_sequence_is_alt_or_itself() {
    let mut decoder = BurstDecoder::default();
    decoder.feed(b"\x1b", Duration::ZERO);
    assert_eq!(decoder.expire(Duration::from_millis(50)), keys("Esc"));
    assert_eq!(decode(&[(0, b"\x1b\x1b[C")]), keys("Alt+Right"));
    assert_eq!(decode(&[(0, b"\x1b\x1b\x1b")]), keys("Esc Esc Esc"));
    assert_eq!(decode(&[(0, b"\x1bf\x1b\xc3\xa9\x1bP")]), keys("Alt+F Alt+é Alt+P"));
    assert_eq!(
        decode(&[(0, b"\x1b\x1b[<35;30;20M")]),
        [keys("Esc"), mouse(Gesture::Hover)].concat()
    );
}

#[test]
fn keys_after_esc_or_an_unfinished_sequence_are_keys() {
    for start in ["\x1b", "\x1b[?", "\x1b]11;rgb:", "\x1bP1$r", "\x1b_G", "\x1b[200~3o!"] {
        for key in ["n", "0", "q", "c", "u", "P", "O", "[", "+"] {
            let inputs = decode(&[(0, start.as_bytes()), (600, key.as_bytes())]);
            assert_eq!(inputs.last(), keys(key).last(), "{start:?}");
        }
    }
    assert_eq!(decode(&[(0, b"\x1b[?n")]), keys("n"));
    assert_eq!(
        decode(&[(0, b"\x1b[200~3o!\x03")]),
        [vec![UserInput::paste("3o!")], keys("Ctrl+C")].concat()
    );
}

#[test]
fn a_reply_is_kept_whole() {
    let events = Decoder::default().feed(b"\x1b_Gi=31;OK\x1b\\\x1b[?62;4c", Duration::ZERO);
    assert_eq!(
        events,
        [&b"\x1b_Gi=31;OK"[..], b"\x1b[?62;4c"].map(|bytes| TerminalEvent::Reply(bytes.into()))
    );
}

#[test]
fn a_paste_past_the_limit_is_thrown_away_whole() {
    let text = vec![b'0'; MAX_PASTE_BYTES + 100];
    assert_eq!(
        decode(&[(0, b"\x1b[200~"), (0, &text), (0, b"\x1b[201~")]),
        [UserInput::OversizedPaste]
    );
}

#[test]
fn a_short_gap_does_not_end_a_burst_and_a_held_key_is_not_kept_waiting() {
    let rle = "#N Glider\rx = 3, y = 3\rbo$2bo$3o!";
    for cut in 0..rle.len() {
        let (first, second) = rle.as_bytes().split_at(cut);
        assert_eq!(decode(&[(0, first), (10, second)]), [UserInput::Burst(rle.into())]);
    }
    assert_eq!(decode(&[(0, b"bo$2b"), (300, b"o$3o!")]), [UserInput::Burst("bo$2bo$3o!".into())]);
    assert_eq!(decode(&[(33, &b"b"[..]); 3]), keys("b b b"));
    assert!(decode(&[(10, &b"b"[..]); 100]).len() > 10);
}

#[test]
fn pasted_text_is_told_from_keys_that_a_program_sends() {
    let role_of = |character: char| match character {
        ':' => Role::OpensCommandWindow,
        'm' => Role::OpensMenu,
        'g' | 'l' => Role::OpensDialog,
        _ if " \r\t0nbS+-*zxfFuUqcrhHpv.sMNP#Cio?".contains(character) => Role::Acts,
        _ => Role::Unbound,
    };
    let pastes = "10o$ 3o!|Code: Select all\r3o!|\rbo$2bo$3o!|.O.\r..O\rOOO|.*.\r..*\r***|hello|\
        !Name: Glider|quit now|run for fun|look at this one|life is good\r|my glider|#C ok|\
        glider\rbo$2bo$3o!|hi mom|prison: x|prison:\r3o!|rsh://host|0 1\r1 1|x = 3, y = 3|0x1f";
    for text in pastes.split('|') {
        assert!(is_paste_on_board(text, role_of), "{text:?}");
    }
    let typed = "nnnn|nn nn|nbhu|00|g300\rn|lgosper glider gun\r|mfo|n:place(\"bo$2bo$3o!\")\r|\
        :let a = 1 + 2\rprint(a)\r|\rc\r|jj";
    for text in typed.split('|') {
        assert!(!is_paste_on_board(text, role_of), "{text:?}");
    }
    assert!(is_paste_in_field("one two three four\r0") && !is_paste_in_field("my file.rle\rn"));
    assert!(is_paste_in_command_window("3o$\r3o!") && !is_paste_in_command_window("a(1)\rb(2)\r"));
}
