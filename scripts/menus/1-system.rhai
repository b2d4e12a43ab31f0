// The System menu. The pages that it shows are written in help.rhai.

import "lessons/kit" as lessons;

menu("&System", [
    item("&About...", || showText("About foxlife", aboutText()))
        .help("Who made Life, and the two programs that foxlife recreates."),
    item("&Help", ["F1", "?"], "help").help("Opens the help on whatever is in front of you."),
    separator(),
    submenu("&Lessons", || lessons::menuItems()),
    item("&Challenge...", || runChallenge())
        .help("Races five classic ways to compute Life against foxlife's own. Your game stays."),
    item("&Enter the Challenge...", || enterChallenge())
        .help("Checks your own algorithm for Life, written in Rhai, and races it with the others."),
    item("&Keys...", || showText("Keys", keysText())).help("Lists every key, as it is bound now."),
    separator(),
    item("Sus&pend", "Ctrl+Z", "suspend")
        .help("Goes back to the shell. Its fg command returns here, or on Windows, exit."),
]);
