// Starting from a picture. The File menu uses this, and your scripts may too.

/// Asks how to make cells of a picture, with a preview, and then opens or stamps them. Gives
/// whether it did.
fn importPicture(path) {
    let picture = readPicture(path);
    let answer = #{ size: suggestedSize(picture), threshold: 50, invert: false, dither: false };
    loop {
        answer = askAboutPicture(picture, fileName(path), answer);
        if answer == () {
            return false;
        }
        try {
            if answer.button == "Stamp" {
                stamp(picture.toPattern(optionsOf(answer)));
                explainStamp();
                return true;
            }
            return openPicture(picture, fileName(path), optionsOf(answer));
        } catch (cause) {
            alert(cause);
        }
    }
}

private fn askAboutPicture(picture, name, last) {
    let meaning = if picture.isRendered { "foxlife drew it." } else { "Dark pixels are alive." };
    dialog("Import picture", [
        noteField(`${name}, ${picture.width}x${picture.height}` + "\n" + meaning),
        textField("size", "&Fit within", last.size),
        textField("threshold", "&Threshold %", last.threshold),
        checkField("invert", "&Invert", last.invert),
        checkField("dither", "&Dither", last.dither),
        previewField(|answer| toPattern(picture, optionsOf(answer))),
    ], ["&Open", "&Stamp"])
}

private fn optionsOf(answer) {
    answer.remove("button");
    answer
}

// A drawing or a game keeps a cell for each pixel. A photograph starts at what the preview can show
// cell by cell on a small screen.
private fn suggestedSize(picture) {
    let isSmall = picture.width <= 256 && picture.height <= 256;
    if isSmall || picture.isRendered { `${picture.width}x${picture.height}` } else { "80x64" }
}

private fn openPicture(picture, name, options) {
    // Options that are refused must not cost the game its edits.
    picture.toPattern(options);
    if !mayReplaceGame() {
        return false;
    }
    allowDiscard();
    loadPicture(picture, options);
    endHooks();
    say(`Imported ${name}: ${cellCount(population())}`);
    true
}
