//! Verbs that tell the user something, or ask.

use std::path::PathBuf;

use rhai::{Dynamic, Map};

use super::arguments::{Argument, AsText, FromScript, OneOrMany};
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::pattern::{Board, Position};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::IntoScript;
use crate::ui_model::{
    Answers, CodeField, Dialog, Field, FilePurpose, FileRequest, PreviewSource, Problem, Tone,
    without_marks,
};

/// A field, with the key that its value gets in the dialog's answer.
#[derive(Clone)]
struct NamedField(String, Field);

/// The closure that makes a pattern of a dialog's values, to be shown beside them.
#[derive(Clone)]
struct PreviewField(Callback);

/// An entry of a dialog's array of fields.
enum DialogPart {
    Field(NamedField),
    Preview(PreviewField),
}

pub fn register(verbs: &mut Verbs) {
    verbs.group("Dialogs");
    verbs.add(
        "say(text)",
        "Shows a passing message. Without a screen, it goes to standard error.",
        |context: &Context, AsText(text)| {
            context.host().say(&text);
            Ok(())
        },
    );
    verbs.add(
        "alert(text)",
        "Shows a warning until the user has read it.",
        |context: &Context, AsText(text)| {
            show(
                context,
                Dialog { tone: Tone::Alert, cancel: None, ..form("", vec![Field::Note(text)]) },
            )
            .map(drop)
        },
    );
    verbs.add(
        "ask(prompt, [default])",
        "Asks for a line of text. Like the others here, it gives `()` if it is cancelled.",
        |context: &Context, AsText(label), default: Option<AsText>| {
            answer(context, Field::Text { label, value: text_of(default) })
        },
    );
    verbs.add(
        "confirm(question, [default])",
        "Asks for yes or no, and gives true or false. The default is no, and so is cancelling.",
        |context: &Context, AsText(question), default: Option<bool>| {
            let buttons = if default == Some(true) { ["&Yes", "&No"] } else { ["&No", "&Yes"] };
            Ok(pick(context, question, buttons.map(String::from).into())?
                .is_some_and(|label| label == "Yes"))
        },
    );
    verbs.add(
        "choose(prompt, options, [default])",
        "Asks for one of an array of options from a list, and gives it.",
        |context: &Context, AsText(label), values: Vec<Dynamic>, default: Option<AsText>| {
            let (options, chosen) =
                choices(values.iter().map(|value| AsText(value.to_string())).collect(), default)?;
            let fields = show(context, form("", vec![Field::List { label, options, chosen }]))?
                .map(|answers| answers.fields);
            let Some([Field::List { chosen, .. }]) = fields.as_deref() else { return Ok(None) };
            Ok(values.get(*chosen).cloned())
        },
    );
    verbs.add(
        "pick(question, buttons)",
        "Asks with an array of buttons, of which the first is the default, and gives the label of \
         the one pressed, without its `&`.",
        |context: &Context, AsText(question), buttons: Vec<String>| {
            pick(context, question, buttons)
        },
    );
    verbs.add(
        "getFile([prompt], [start], [extensions])",
        "Asks for a file to open, starting at a folder or a file. Without extensions such as \
         `[\"rhai\"]`, it lists patterns and sessions.",
        file_picker(FilePurpose::Open, "File to open:"),
    );
    verbs.add(
        "putFile([prompt], [start], [extensions])",
        "Asks for a name to save under. One without an extension gets the first.",
        file_picker(FilePurpose::Save, "Save as:"),
    );
    verbs.add(
        "dialog(title, fields, [buttons], [escape])",
        "Shows an array of the fields below, and gives a map from their names to their values. \
         With an array of buttons in place of OK, the map also has `button`. If `escape` names \
         one of them, Esc presses that and there is no Cancel, so nothing typed is lost.",
        dialog,
    );
    register_fields(verbs);
}

fn register_fields(verbs: &mut Verbs) {
    verbs.engine.register_type_with_name::<NamedField>("Field");
    verbs.add("noteField(text)", "Text to read.", |_: &Context, AsText(text)| {
        Ok(NamedField(String::new(), Field::Note(text)))
    });
    verbs.add(
        "textField(name, label, [value])",
        "A line to type in. Its value is a string, even if it started as a number.",
        |_: &Context, name: String, label: String, value: Option<AsText>| {
            Ok(NamedField(name, Field::Text { label, value: text_of(value) }))
        },
    );
    verbs.add(
        "memoField(name, label, [value], [line])",
        "Several lines to type in. The caret starts at the end of a line, counted from 1, or else \
         of the last.",
        |_: &Context, name: String, label: String, value: Option<AsText>, line: Option<i64>| {
            let line = line.map(|line| usize::try_from(line).unwrap_or(0).saturating_sub(1));
            Ok(NamedField(name, Field::Memo { label, value: text_of(value), line }))
        },
    );
    verbs.add(
        "codeField(name, label, [value], [place])",
        "A script to write, in the editor. The caret starts at the end of the `line` of the map \
         `place`. If that has an `error` too, the text is shown and its `line` and `column` are \
         marked.",
        code_field,
    );
    verbs.add(
        "checkField(name, label, [value])",
        "A check box, whose value is true or false.",
        |_: &Context, name: String, label: String, value: Option<bool>| {
            Ok(NamedField(name, Field::Check { label, value: value.unwrap_or_default() }))
        },
    );
    verbs.add(
        "radioField(name, label, options, [value])",
        "Radio buttons. The value is the text of the chosen option.",
        |_: &Context, name: String, label: String, options: Vec<AsText>, value: Option<AsText>| {
            choices(options, value)
                .map(|(options, chosen)| NamedField(name, Field::Radio { label, options, chosen }))
        },
    );
    verbs.add(
        "listField(name, label, options, [value])",
        "The same in a list that scrolls.",
        |_: &Context, name: String, label: String, options: Vec<AsText>, value: Option<AsText>| {
            choices(options, value)
                .map(|(options, chosen)| NamedField(name, Field::List { label, options, chosen }))
        },
    );
    verbs.engine.register_type_with_name::<PreviewField>("PreviewField");
    verbs.add(
        "previewField(closure)",
        "Shows a pattern beside the other fields. The closure gets the map of their values \
         whenever one changes, and gives the pattern. If it fails, its error is shown instead.",
        |_: &Context, closure: Callback| Ok(PreviewField(closure)),
    );
}

fn code_field(
    context: &Context,
    name: String,
    label: String,
    value: Option<AsText>,
    place: Option<Map>,
) -> ScriptResult<NamedField> {
    let (mut line, mut column, mut message) = (None, None, None);
    for (key, value) in place.unwrap_or_default().into_iter().filter(|(_, it)| !it.is_unit()) {
        let number = value.as_int().ok().and_then(|number| usize::try_from(number).ok());
        let number = || number.ok_or_else(|| format!("the {key} must be a whole number from 1"));
        match key.as_str() {
            "line" => line = Some(number()?),
            "column" => column = Some(number()?),
            "error" => message = Some(value.to_string()),
            _ => {
                return Err(
                    format!("a place has a line, a column and an error, but no {key}").into()
                );
            }
        }
    }
    let error = message.map(|message| Problem {
        line: line.unwrap_or(1),
        column: column.unwrap_or(1),
        message,
    });
    let (value, vocabulary) = (text_of(value), context.vocabulary().into());
    Ok(NamedField(name, Field::Code(CodeField { label, value, line, error, vocabulary })))
}

fn text_of(value: Option<AsText>) -> String {
    value.map(|AsText(text)| text).unwrap_or_default()
}

/// The options, and the index of the chosen one, or else of the first.
fn choices(options: Vec<AsText>, chosen: Option<AsText>) -> ScriptResult<(Vec<String>, usize)> {
    let options: Vec<_> = options.into_iter().map(|AsText(text)| text).collect();
    let index =
        chosen.and_then(|AsText(chosen)| options.iter().position(|option| *option == chosen));
    if options.is_empty() {
        Err("there must be at least one option".into())
    } else {
        Ok((options, index.unwrap_or(0)))
    }
}

fn form(title: &str, fields: Vec<Field>) -> Dialog {
    Dialog {
        title: title.into(),
        tone: Tone::Plain,
        fields,
        buttons: vec!["OK".into()],
        cancel: Some("Cancel".into()),
        escape: None,
    }
}

fn show(context: &Context, dialog: Dialog) -> ScriptResult<Option<Answers>> {
    show_with_preview(context, dialog, None)
}

fn show_with_preview(
    context: &Context,
    dialog: Dialog,
    preview: Option<&dyn Fn(Vec<Field>) -> PreviewSource>,
) -> ScriptResult<Option<Answers>> {
    if dialog.buttons.is_empty() {
        return Err("there must be at least one button".into());
    }
    context.asking(|| match context.host().screen().zip(preview) {
        Some((screen, preview)) => screen.dialog_with_preview(dialog, preview),
        None => context.host().dialog(&dialog),
    })
}

/// What a preview shows for the values that its dialog has now.
fn preview_of(context: &Context, closure: &Callback, title: &str, values: Map) -> PreviewSource {
    let made = context.screen_caller().call_with(closure, &mut [values.into()], "preview", title);
    match made.map(Dynamic::try_cast::<Pattern>) {
        Ok(Some(Pattern { cells, rule, board, .. })) => {
            let board = board.filter(|board| board.holds(&cells)).unwrap_or(Board::INFINITE);
            let own = || context.rule().ok();
            // The pattern has no board that such a rule could fill.
            let rule = rule.or_else(|| own().filter(|rule| !rule.has_birth_from_nothing()));
            let blank = Position { cells, ..Position::empty(board) };
            PreviewSource::Position(Box::new(Position {
                rule: rule.unwrap_or(blank.rule),
                ..blank
            }))
        }
        Ok(None) => PreviewSource::Message("the preview's closure must give a pattern".into()),
        Err(error) => PreviewSource::Message(error.message()),
    }
}

fn value_of(field: Field) -> Option<Dynamic> {
    match field {
        Field::Note(_) => None,
        Field::Text { value, .. } | Field::Memo { value, .. } => Some(value.into()),
        Field::Code(code) => Some(code.value.into()),
        Field::Check { value, .. } => Some(value.into()),
        Field::Radio { options, chosen, .. } | Field::List { options, chosen, .. } => {
            Some(options.get(chosen)?.clone().into())
        }
    }
}

fn answer(context: &Context, field: Field) -> ScriptResult<Option<Dynamic>> {
    Ok(show(context, form("", vec![field]))?
        .and_then(|mut answers| value_of(answers.fields.pop()?)))
}

fn pick(context: &Context, question: String, buttons: Vec<String>) -> ScriptResult<Option<String>> {
    let dialog = Dialog {
        tone: Tone::Alert,
        buttons: buttons.clone(),
        cancel: None,
        ..form("", vec![Field::Note(question)])
    };
    Ok(show(context, dialog)?.and_then(|answers| Some(without_marks(buttons.get(answers.button)?))))
}

fn dialog(
    context: &Context,
    title: String,
    parts: Vec<DialogPart>,
    buttons: Option<Vec<String>>,
    escape: Option<String>,
) -> ScriptResult<Option<Map>> {
    let (mut names, mut fields, mut closure) = (Vec::new(), Vec::new(), None);
    for part in parts {
        match part {
            DialogPart::Field(NamedField(name, field)) => {
                names.push(name);
                fields.push(field);
            }
            DialogPart::Preview(_) if closure.is_some() => {
                return Err("dialog: there can be only one previewField".into());
            }
            DialogPart::Preview(PreviewField(own)) => closure = Some(own),
        }
    }
    let values_of = |fields: Vec<Field>| -> Map {
        let named = names.iter().zip(fields);
        named.filter_map(|(name, field)| Some((name.into(), value_of(field)?))).collect()
    };
    let preview = closure.map(|closure| {
        let (title, values_of) = (&title, &values_of);
        move |fields| preview_of(context, &closure, title, values_of(fields))
    });
    let usual = form(&title, fields);
    let labels = buttons.clone().unwrap_or(usual.buttons);
    let find = |wanted: String| {
        let index = labels.iter().position(|label| without_marks(label) == without_marks(&wanted));
        index.ok_or_else(|| format!("dialog: there is no button \"{wanted}\" for Esc to press"))
    };
    let escape = escape.map(find).transpose()?;
    let cancel = usual.cancel.filter(|_| escape.is_none());
    let dialog = Dialog { buttons: labels, cancel, escape, ..usual };
    let answers = show_with_preview(context, dialog, preview.as_ref().map(|it| it as _))?;
    Ok(answers.map(|Answers { button, fields }| {
        let button = buttons
            .and_then(|labels| Some(("button".into(), without_marks(labels.get(button)?).into())));
        values_of(fields).into_iter().chain(button).collect()
    }))
}

type Extensions = Option<OneOrMany<String>>;

fn file_picker(
    purpose: FilePurpose,
    default_prompt: &'static str,
) -> impl Fn(&Context, Option<String>, Option<PathBuf>, Extensions) -> ScriptResult<Option<PathBuf>>
{
    move |context, prompt, start, extensions| {
        let prompt = prompt.unwrap_or(default_prompt.into());
        let extensions = extensions
            .into_iter()
            .flat_map(|OneOrMany(all)| all)
            .map(|extension| extension.trim_start_matches('.').into())
            .collect();
        let request = FileRequest { purpose, prompt, start, extensions };
        context.asking(|| context.host().pick_file(&request))
    }
}

impl FromScript for DialogPart {
    const TYPE: &'static str = "Field";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        const WANTED: &str = "made by textField, checkField, radioField or their kin";
        let preview = value.try_cast_result().map(Self::Preview);
        preview.or_else(|value| argument.cast(value, WANTED).map(Self::Field))
    }
}

impl IntoScript for PreviewField {
    const TYPE: &'static str = "Field";

    fn into_script(self) -> Dynamic {
        Dynamic::from(self)
    }
}

impl IntoScript for NamedField {
    const TYPE: &'static str = "Field";

    fn into_script(self) -> Dynamic {
        Dynamic::from(self)
    }
}
