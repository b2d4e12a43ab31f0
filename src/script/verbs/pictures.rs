//! Verbs that make cells of pictures.

use std::path::PathBuf;
use std::rc::Rc;

use rhai::Dynamic;

use super::arguments::{Argument, AsText, FromScript};
use super::context::Context;
use super::files::game_reader;
use super::options::ScriptOptions;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::pattern::{Bitmap, FileContent, Format, PictureOptions, Reader};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::IntoScript;
use crate::session::Opened;

/// A picture as a script holds it, decoded once however many patterns are made of it.
#[derive(Clone)]
struct ScriptPicture {
    bitmap: Rc<Bitmap>,
    path: PathBuf,
}

pub fn register(verbs: &mut Verbs) {
    verbs.group("Pictures");
    verbs.engine.register_type_with_name::<ScriptPicture>("Picture");
    verbs.add(
        "loadPicture(picture, [options])",
        "Replaces the game with a picture, whose dark pixels are alive. It takes a path, or what \
         `readPicture` gave. The map may have a `threshold` of brightness in percent (50), \
         `invert`, `dither`, and a `size` to fit within, such as `\"80x24\"`, or `80` wide.",
        |context: &Context, picture: ScriptPicture, options: Option<PictureOptions>| {
            let opened = picture.open(context, options)?;
            context.play(|document, _| document.load(&opened, context))
        },
    );
    verbs.add(
        "readPicture(path)",
        "The picture in a PNG, GIF, BMP, JPEG or PBM file. The game is left alone.",
        |_: &Context, picture: ScriptPicture| Ok(picture),
    );
    verbs.add(
        "picture.toPattern([options])",
        "Its cells as a pattern, with the options of `loadPicture`.",
        |context: &Context, picture: ScriptPicture, options: Option<PictureOptions>| {
            Ok(Pattern::from(picture.open(context, options)?))
        },
    );
    verbs.add(
        "isPictureFile(path)",
        "Whether a name has the extension of a picture.",
        |_: &Context, path: PathBuf| Ok(Format::from_path(&path) == Some(Format::Picture)),
    );
    type Property = fn(&Bitmap) -> Dynamic;
    let properties: [(&str, &str, Property); 3] = [
        ("picture.width", "How many cells wide it is without a `size`.", |bitmap| {
            i64::from(bitmap.size().0).into()
        }),
        ("picture.height", "How many cells high.", |bitmap| i64::from(bitmap.size().1).into()),
        ("picture.isRendered", "Whether foxlife drew it, so that it holds a game.", |bitmap| {
            bitmap.mark().is_some().into()
        }),
    ];
    for (signature, description, property) in properties {
        let read = move |picture: &mut ScriptPicture| property(&picture.bitmap);
        let name = signature.trim_start_matches("picture.");
        verbs.engine.register_get(name, read).register_fn(name, read);
        verbs.describe(signature, description);
    }
}

impl ScriptPicture {
    fn open(&self, context: &Context, options: Option<PictureOptions>) -> ScriptResult<Opened> {
        let reader = Reader { picture: options.unwrap_or_default(), ..game_reader(context) };
        let loaded = reader.read_bitmap(&self.bitmap, &self.path)?;
        Ok(Opened { path: Some(self.path.clone()), ..loaded.into() })
    }
}

impl FromScript for ScriptPicture {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        if !value.is_string() {
            return argument.cast(value, "a path, or what readPicture gave");
        }
        let path = PathBuf::from_script(value, argument)?;
        let decode = || Bitmap::decode(&FileContent::from_path(&path)?.bytes, &path);
        let bitmap = argument.context.interpreter.waiting(decode)?;
        Ok(Self { bitmap: bitmap.into(), path })
    }
}

impl IntoScript for ScriptPicture {
    const TYPE: &'static str = "Picture";

    fn into_script(self) -> Dynamic {
        Dynamic::from(self)
    }
}

impl FromScript for PictureOptions {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let known = ["threshold", "invert", "dither", "size"];
        let options = ScriptOptions::new(value, &known, argument)?;
        // A blank is what a dialog gives for a field that was left empty.
        let text = |name| -> ScriptResult<Option<String>> {
            Ok(options.get(name)?.map(|AsText(text)| text).filter(|it| !it.trim().is_empty()))
        };
        Ok(Self {
            threshold: text("threshold")?.map(|it| it.parse()).transpose()?.unwrap_or_default(),
            invert: options.get("invert")?.unwrap_or_default(),
            dither: options.get("dither")?.unwrap_or_default(),
            size: text("size")?.map(|it| it.parse()).transpose()?,
        })
    }
}
