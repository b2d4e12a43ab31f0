//! Versions of Rhai's own functions that ask the watchdog first. The originals can take any amount
//! of memory in one operation, before it could look.

use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString};

use super::exception::RhaiResult;
use super::watchdog::Watchdog;

pub fn register(engine: &mut Engine, watchdog: Rc<Watchdog>) {
    guard_padding(engine, watchdog.clone());
    guard_replacing(engine, watchdog.clone());
    guard_splitting(engine, watchdog);
}

/// Fails unless the script may take so many more things of this size.
fn make_room(watchdog: &Watchdog, count: usize, size: usize) -> RhaiResult {
    let room = watchdog.room_for(count.saturating_mul(size) as u64);
    Ok(room.map_err(|stop| stop.to_string())?)
}

fn guard_padding(engine: &mut Engine, watchdog: Rc<Watchdog>) {
    let missing = move |wanted: i64, present: usize, size: usize| -> RhaiResult<usize> {
        let missing = usize::try_from(wanted).unwrap_or(0).saturating_sub(present);
        make_room(&watchdog, missing, size).map(|()| missing)
    };
    let room = missing.clone();
    engine.register_fn("pad", move |array: &mut Array, length: i64, item: Dynamic| -> RhaiResult {
        // The item may be a large array itself, so this looks after each copy.
        for _ in 0..room(length, array.len(), size_of::<Dynamic>())? {
            array.push(item.clone());
            room(0, 0, 0)?;
        }
        Ok(())
    });
    let room = missing.clone();
    let pad_text = move |text: &mut ImmutableString, length: i64, padding: &str| -> RhaiResult {
        let missing = room(length, text.chars().count(), 1)?;
        *text += padding.chars().cycle().take(missing).collect::<String>();
        Ok(())
    };
    engine.register_fn("pad", pad_text.clone());
    engine.register_fn("pad", move |text: &mut ImmutableString, length: i64, padding: char| {
        pad_text(text, length, &padding.to_string())
    });
    let pad_blob = move |blob: &mut Blob, length: i64, byte: i64| -> RhaiResult {
        missing(length, blob.len(), 1).map(|missing| blob.resize(blob.len() + missing, byte as u8))
    };
    engine.register_fn("pad", pad_blob.clone());
    let new_blob = move |length: i64, byte: i64| -> RhaiResult<Blob> {
        let mut blob = Blob::new();
        pad_blob(&mut blob, length, byte).map(|()| blob)
    };
    engine
        .register_fn("blob", new_blob.clone())
        .register_fn("blob", move |length: i64| new_blob(length, 0));
}

fn guard_replacing(engine: &mut Engine, watchdog: Rc<Watchdog>) {
    let replace = move |text: &mut ImmutableString, old: &str, new: &str| -> RhaiResult {
        if !text.is_empty() {
            make_room(&watchdog, text.matches(old).count(), new.len())?;
            *text = text.replace(old, new).into();
        }
        Ok(())
    };
    engine.register_fn("replace", replace.clone());
    engine.register_fn("replace", move |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

fn guard_splitting(engine: &mut Engine, watchdog: Rc<Watchdog>) {
    /// A value in an array, and the shared string that it points to.
    const BYTES_PER_PIECE: usize = 64;
    let for_chars = watchdog.clone();
    engine.register_fn("to_chars", move |text: &str| -> RhaiResult<Array> {
        make_room(&for_chars, text.chars().count(), size_of::<Dynamic>())?;
        Ok(text.chars().map(Dynamic::from).collect())
    });
    let collect = move |text: &str, count: usize, pieces: &mut dyn Iterator<Item = &str>| {
        make_room(&watchdog, count, BYTES_PER_PIECE)?;
        RhaiResult::Ok(if text.is_empty() {
            vec![text.into()]
        } else {
            pieces.map(Into::into).collect()
        })
    };
    let collect_words = collect.clone();
    engine.register_fn("split", move |text: &str| -> RhaiResult<Array> {
        collect_words(text, text.split_whitespace().count(), &mut text.split_whitespace())
    });
    for (name, is_reversed) in [("split", false), ("split_rev", true)] {
        let collect = collect.clone();
        let split = move |text: &str, delimiter: &str, most: i64| -> RhaiResult<Array> {
            let most = usize::try_from(most).unwrap_or(0).max(1);
            let count = text.splitn(most, delimiter).count();
            match is_reversed {
                false => collect(text, count, &mut text.splitn(most, delimiter)),
                true => collect(text, count, &mut text.rsplitn(most, delimiter)),
            }
        };
        let (all, by_char, all_by_char) = (split.clone(), split.clone(), split.clone());
        engine
            .register_fn(name, split)
            .register_fn(name, move |text: &str, at: &str| all(text, at, i64::MAX))
            .register_fn(name, move |text: &str, at: char, most: i64| {
                by_char(text, &at.to_string(), most)
            })
            .register_fn(name, move |text: &str, at: char| {
                all_by_char(text, &at.to_string(), i64::MAX)
            });
    }
}
