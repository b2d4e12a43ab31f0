//! Looks up a rule's name without loading the menus, keys and help, which would take several times
//! as long as a short run does.

use std::path::Path;
use std::rc::Rc;

use super::embedding::sources::{Listing, Source};
use super::host::Host;
use super::loading;
use super::verbs::context::Context;
use crate::rule::{Rule, RuleError, RuleFiles, RuleResolver, is_same_name};
use crate::workspace::Document;

/// The rule that [`super::Runtime`] would find under this name, or `None` if only that can tell.
/// It is `None` whenever the user has scripts that run at every start, since they may define any name.
pub fn resolve_without_runtime(
    document: &Rc<Document>,
    host: Rc<dyn Host>,
    name: &str,
    beside: Option<&Path>,
) -> Result<Option<Rule>, RuleError> {
    let folders = &document.handle.folders;
    let listing = Listing::of(folders);
    if listing.affects_startup() {
        return Ok(None);
    }
    let Some(script) = listing.within("rules").into_iter().find(|path| defines(path, name)) else {
        return RuleFiles::new(folders).resolve(name, beside);
    };
    let context = Context::new(document.clone(), host);
    match loading::load(&context, &["prelude.rhai".into(), script]).is_empty() {
        true => context.resolve(name, beside),
        false => Ok(None),
    }
}

/// Whether a bundled script defines a rule of this name. Each such script has a line that starts
/// with the call, and gives the name as a literal.
fn defines(path: &str, name: &str) -> bool {
    Source::bundled(path).is_some_and(|source| {
        let calls = source.text.split("\ndefineRule(\"").skip(1);
        calls.filter_map(|call| call.split('"').next()).any(|defined| is_same_name(defined, name))
    })
}
