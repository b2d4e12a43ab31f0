//! Verbs that open files in editor windows, and that find the file of the game's rule.

use std::path::PathBuf;

use super::context::Context;
use super::registry::Verbs;
use super::rule_lookup::{name_of_rule_in_use, scripted_rule};
use super::rule_origin::origin_in_use;
use crate::rule::{Origin, is_rule_file, words_of_name};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::sources::{GALLERY, Listing};
use crate::script::embedding::values::{IntoScript, map};
use crate::sys::real_path;

pub fn register(verbs: &mut Verbs) {
    verbs.group("The editor");
    verbs.add(
        "modifyFile(path, [line])",
        "Opens a text file, which may be new, in an editor window, or raises the one that has it. \
         The script goes on. It needs a screen.",
        |context: &Context, path: PathBuf, line: Option<i64>| {
            let Some(screen) = context.needs_screen("modifyFile", context.host().screen())? else {
                return Ok(());
            };
            screen.open_editor(real_path(&path), line.map(|line| line.max(1) as usize));
            Ok(())
        },
    );
    verbs.add(
        "ruleSource()",
        "Where the game's rule is written: a map with its `name`, and the `path` of your script or \
         `.rule` file, or a `bundled` script's path for `readBundled`, or the `table` that a \
         `.rule` file would hold. The others are `()`, as all three are for a bare rulestring. \
         `isOfFamily` says that a notation spells it, and `notation` is that script's path if it \
         is yours.",
        |context: &Context| {
            let rule = context.rule()?;
            let (name, path, bundled) = match written_origin(context)? {
                Origin::Script { name, files } => (name, files.last().cloned(), None),
                Origin::File(path) => (rule.to_string(), Some(path), None),
                Origin::Bundled { name, path } => (name, None, Some(path)),
                _ => (rule.to_string(), None, None),
            };
            let is_of_family = rule.is_from_notation() || rule.marks().is_some();
            let notation = context.definitions().notations.sources.get(&name).cloned();
            let needs_table = path.is_none() && bundled.is_none() && !is_of_family;
            let table = needs_table.then(|| rule.file_text()).flatten();
            Ok(map([
                ("name", name.into()),
                ("path", path.into_script()),
                ("bundled", bundled.into_script()),
                ("table", table.into_script()),
                ("isOfFamily", is_of_family.into()),
                ("notation", notation.filter(|_| is_of_family).into_script()),
            ]))
        },
    );
    verbs.add(
        "setRuleSource(path, name)",
        "Says that the game's rule is the one that a script calls `name`, or that a `.rule` file \
         holds, so that the game takes it up anew whenever the file is saved. It needs a screen.",
        |context: &Context, path: PathBuf, name: String| {
            let storage = context.document().storage.as_ref();
            let Some(storage) = context.needs_screen("setRuleSource", storage)? else {
                return Ok(());
            };
            let path = real_path(&path);
            context.rule_files.borrow_mut().note(&path);
            let origin = match is_rule_file(&path) {
                true => Origin::File(path),
                false => Origin::Script { name, files: vec![path] },
            };
            storage.set_rule_origin(&*context.game()?, origin);
            Ok(())
        },
    );
}

/// The origin of the game's rule, or else of a named rule that is the same, as after a load.
fn written_origin(context: &Context) -> ScriptResult<Origin> {
    let origin = origin_in_use(context);
    let is_there = origin.files().iter().all(|file| file.is_file());
    if is_there && !matches!(origin, Origin::Gallery | Origin::Other) {
        return Ok(origin);
    }
    let rule = context.rule()?;
    let names = context.definitions().rules.names();
    for name in name_of_rule_in_use(context).into_iter().chain(names) {
        if let Some(same) = scripted_rule(context, &name)?.filter(|named| *named == rule)
            && same.origin().files().iter().all(|file| file.is_file())
        {
            return Ok(same.origin().clone());
        }
    }
    let name = rule.to_string();
    let is_its = |path: &String| {
        words_of_name(path[GALLERY.len()..].trim_end_matches(".rhai")) == words_of_name(&name)
    };
    let path = Listing::of(context.folders()).within(GALLERY).into_iter().find(is_its);
    Ok(path.map_or(Origin::Other, |path| Origin::Bundled { name, path }))
}
