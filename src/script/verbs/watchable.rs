//! The verbs that an expression in the Debug window may call: those that change nothing.

use crate::script::embedding::exception::ScriptResult;

const WATCHABLE: &str = "args at board boardSize bounds canRedo canUndo capture cells commonName \
    copiedText count currentFile cursor evolve fileExists firstGeneration fitsBoard flipX flipY \
    folders gameSeed generation getCell hangingStamp hasPanel hasUnsavedEdits isAlive isRunning \
    neighbors nextUnder notes parseCount pattern pen population readText reflow rle rotate rule rules \
    selection shift speed stateNames states sum theme themes viewOption viewSize zoom \
    fromCells fromGrid join mean median readCsv round stdev toGrid canonical find oriented pasteMode stampCorner";

/// Fails unless a watched expression may call the verb of this name.
pub fn check_watchable(verb: &str) -> ScriptResult {
    match WATCHABLE.split(' ').any(|known| known == verb) {
        true => Ok(()),
        false => Err(format!("a watch only looks, so it cannot call {verb}").into()),
    }
}
