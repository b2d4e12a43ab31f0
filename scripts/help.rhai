// The pages of the help. F1 opens the one whose context is in front of the user: the third
// argument of helpTopic. A topic of your own with the same title takes the place of one here.

helpTopic("The board", reflow(`
    # This is Conway's Game of Life
    Draw some cells, press Space, and watch what they become. System > Lessons teaches it from the
    beginning, and Patterns > Library has the famous figures.

      F10 or m     the menus, which hold everything
      Space        run or pause
      n and b      one generation on, or back
      arrows       move the cursor
      Enter        toggle a cell; or click, or drag
      + and -      faster, slower
      z, x and f   zoom in, zoom out, fit
      u            undo
      q            quit; the game is kept

    # The rules
    A live cell survives with 2 or 3 live neighbors. A dead cell is born with exactly 3.
`), "board");

helpTopic("Conway's rules", reflow(`
    # The rules
    Every cell is alive or dead, and has eight neighbors. In each generation, all at once:

    - A live cell with 2 or 3 live neighbors survives.
    - Any other live cell dies, lonely or crowded.
    - A dead cell with exactly 3 live neighbors is born.

    So a row of three turns over and over:

        . . .      . O .      . . .
        O O O  ->  . O .  ->  O O O
        . . .      . O .      . . .

    View > Neighbor counts shows who will be born and who will die, and why.

    # Where it leads
    Conway guessed that no figure could grow for ever. In 1970 Bill Gosper's glider gun proved him
    wrong: on an endless board it sends out a new glider every 30 generations. Gliders can carry
    signals and collide in logic gates, so Life can compute whatever a Turing machine can.

    # Other rules
    The status line calls these rules B3/S23: born on 3, survives on 2 or 3. The Rule menu has
    others, and takes any that you can spell.
`));

// This closure is asked after every command, so it writes the page only when a key has changed.
let listed = ();
let page = "";
helpTopic("Keys", || {
    let bindings = keyBindings();
    if bindings != listed {
        listed = bindings;
        page = keysText();
    }
    page
});

helpTopic("Boards", reflow(`
    # Boards
    Game > Board chooses what the cells live on. The status line names it.

    - torus:80x24 is the classic board. What leaves at one edge comes back at the opposite one.
    - bounded:10x10 has dead edges, which spoil whatever touches them.
    - infinite has no edges. Most published patterns expect it.

    A Klein bottle, a cross-surface and a sphere join their edges with a twist.

    # Zooming
    Further out, one character shows several cells. A click there zooms in on the spot, and the
    next click edits. f brings the whole board, or the whole pattern, back into view.
`), "dialog:Board size");

helpTopic("Selections", reflow(`
    # A selection
    Shift with the arrows, or a drag with the right button, selects a rectangle. Then:

      c            copy it, as RLE for any Life program
      Ctrl+X       cut it
      M            move it
      r            turn it clockwise
      h and H      mirror it
      Delete       clear it
      Ctrl+R       fill it at random
      A            run it alone for a generation
      Ctrl+F       find others like it
      Esc          let go of it

    The Edit menu and Patterns > Construct have these, and u undoes any change.
`), "selection");

helpTopic("Stamps", reflow(`
    # A stamp
    A pattern that you chose or pasted hangs from the cursor. The board does not change until you
    drop it.

      arrows       move it; so does the mouse
      Enter        drop it; so does a click
      r            turn it clockwise
      h and H      mirror it
      p and ,      a generation on, or back
      V            change the paste mode
      T            hide or show a spaceship's lane
      Esc          give up

    Afterwards, the . key picks up another of the same.
`), "stamp");

helpTopic("Menus", reflow(`
    # The menus
    F10, m or a click opens the menu bar, and Alt with a bright letter opens one menu.

      arrows       move between menus and items
      Enter        choose an item; so does its bright letter
      F1           explain the item
      Esc          go back

    A key at the right of an item does the same without the menu. ^O means Ctrl+O.

    Every menu is a short script, which you can change or add to. See Scripts.
`), "menu");

helpTopic("Dialogs", reflow(`
    # Dialogs
      Tab          go to the next field or button
      arrows       choose among options
      Space        tick a box
      Enter        press a button, or else « this one »
      Ctrl+W       press « this one », from anywhere
      Alt+letter   go to the bright letter
      Esc          cancel

    The mouse works on every part. A count may be written as 1000, 1,000, 1e6 or 2^40.
`), "dialog");

helpTopic("Files", reflow(`
    # Choosing a file
    Type to narrow the list, or type a whole path. The arrows choose, and Enter opens a file or a
    [folder]. [..] goes up.

    # Kinds of file
      .DAT       the FoxPro program's games, as plain text
      .rle       what Life programs and the LifeWiki share
      .mc        Golly's format for huge patterns
      .cells     a picture in . and O
      .csv       a grid of states, as are .json and .npy
      .foxlife   a session: the game, its start and the view
      .zip       patterns with their rules; its scripts never run

    An archive with several patterns opens like a folder. A game from one is saved beside it.

    You can write a .DAT in any editor. A space is a dead cell, any other character is a live one,
    and a line that starts with * is a comment.
`), "files");

helpTopic("The library", reflow(`
    # The library
    Type to search the names, the kinds and the descriptions. The arrows choose, and the preview
    runs the pattern.

    - Open replaces the game with the pattern.
    - Stamp hangs it from the cursor, to add to the game that you have.
    - New window opens it as another game, beside this one.

    Files in your own patterns folder are listed too. The shell command "foxlife paths" shows
    where that is.
`), "browser");

helpTopic("Panels", reflow(`
    # A panel
    A panel stands beside the board, and leaves you free to play.

    - A button's bright letter presses it, even from the board.
    - Tab moves between the board and the panel. There, the arrows choose or scroll, Enter presses
      a button, and Esc closes the panel.
    - A click on ■ closes it, and one on ≡ gives it the whole screen.
`), "panel");

helpTopic("Windows", reflow(`
    # Windows
    A window takes a place of its own, until you move it or size it.

      F6           go to the next window; so does a click
      F4           zoom it to the whole screen; so does ≡
      Ctrl+F7      move it with the arrows; or drag its title
      Ctrl+F8      size it; or drag the · at its corner
      Ctrl+F9      minimize it; or double click on its title
      Esc          close it; so does ■
      Ctrl+T       tile: put every window back in its place

    The Window menu has all of these, and lists what is open. If your terminal keeps a key for
    itself, press Alt+W and then the bright letter.
`), "plot");

helpTopic("Several games", reflow(`
    # Several games
    File > New in new window and File > Open in new window put another game beside this one. Each
    has its own rule and history, and runs on while you work in another.

    The menus, the status line, the plot, the Command window and F5 in an editor mean the game whose
    board had the focus last, which is marked ►. F6 or a click goes to another. What you copy in
    one game, you can paste in any.

    File > New view of this game shows the same cells again, with another zoom and cursor.

    File > Close game asks about changes that were never saved. Quitting keeps every game, and the
    next start opens them all again.
`), "dialog:New game in a new window");

helpTopic("Pictures", reflow(`
    # Pictures
    File > Import picture makes cells of a PNG, GIF, BMP, JPEG or PBM. Dark pixels are alive, and
    transparent ones are dead. The preview follows the fields:

      Fit within   so many cells: 80x24, or 80 wide, or x24 high
      Threshold    a higher one makes lighter pixels alive too
      Invert       makes the light pixels alive instead
      Dither       turns grays into a mix of live and dead cells

    Open makes it the game, and Stamp hangs it from the cursor. A PNG or GIF from File > Export
    picture comes back with its states, its rule and its board.
`), "dialog:Import picture");

helpTopic("Lessons", reflow(`
    # Lessons
    System > Lessons has one for each of the five exercises of Will Duquette's Tcl tutorial, and one
    on writing a rule. In the first two you draw, and in the others you write a few lines of code.
    They assume nothing.

    During a lesson, F1 explains it and L leaves it. Your code and your ticks are kept.

    # The Challenge
    Tom Rombouts asked for the fastest way to calculate and display Life, and described five.
    System > Challenge races them and foxlife's own on one board: first unseen, and then drawing
    every generation on your terminal. Drawing is so much slower that it evens out the race.

    System > Enter the Challenge checks and races your own algorithm: a script with
    fn step(cells, width, height). It has an example to copy.
`), "panel:Challenge");

helpTopic("Command window", reflow(`
    # The Command window
    It runs a line of Rhai and shows its value. What you do with menus, keys and the mouse is
    echoed here, so it also shows how to write things. Try:

      placeGlider(10, 5)
      generate(100); population()
      help()

      Tab          complete a name
      F1           explain the name before the caret
      Up, Down     earlier lines
      PageUp       scroll back
      Esc          stop a script, or go back to the board

    A line with an open bracket goes on in the next. Variables and functions last until you quit.

    FoxPro's words work too: ? x, DO, MODIFY COMMAND, MODIFY FILE, USE, CLEAR, SET STEP ON
    and QUIT. Type HELP DO to read of them.
`), "command");

helpTopic("The editor", reflow(`
    # The editor
      Shift+arrows select; so does a drag
      Ctrl+Z       undo; Ctrl+Y redoes
      Ctrl+X, C, V cut, copy, paste
      Ctrl+F       find; F3 finds the next
      Ctrl+R       replace
      Ctrl+G       go to a line
      Ctrl+]       go to the other bracket
      Ctrl+P       go to the marked error
      Tab          complete a word, or indent
      Shift+Tab    outdent
      Alt+/        comment out, or back in
      F1           explain the word at the cursor

    The Edit menu has these too. The bottom row shows how to call the function that you are in.
`));

helpTopic("Scripts", reflow(`
    # Scripts
    Every menu, key, rule, theme and lesson is a script in Rhai, and yours can do all that they do.
    Program > Examples runs some; press F1 on one to read it.

    Program > Edit script opens a file in your scripts folder, which is loaded at every start,
    and again whenever you save it. With this in it, F2 places a glider and the Rule menu has a
    new rule:

      bindKey("F2", || placeGlider(1, 1));
      defineRule("Mine", |alive, n| n == 3 || n == 6);

    A script that plays the game belongs in your programs folder: Program > New program starts
    one. Esc stops any script, and u undoes all that it did.
`));

helpTopic("Charts", reflow(`
    # Charts
    A script draws a chart with plot(xs, ys) or histogram(values). Try this in the Command window:

      plot([1, 2, 3], [1, 4, 9], #{ title: "Squares" })

    Esc closes the chart. One with the same title takes its place, and one with another title gets
    a window of its own. With file: "squares.png" among the options, it is saved as a picture.

    Program > Examples has three experiments: Final density, Lifetimes and Epidemic curve.
`), "chart");

helpTopic("Programs and files", reflow(`
    # Programs and files
    Program > New program and Rule > New rule open something that works, for you to change.
    File > Open as text opens any script, .DAT or .rule file.

      F5           save, and run the script, take up the rule or load the pattern
      Ctrl+S       save
      Ctrl+W       save and close
      Esc          close; it asks about unsaved text
      F6           go to the board, and back
      F1           explain the name at the cursor

    The topic called The editor has the keys for undo, find, replace and the rest.

    A mistake is marked as you type, and explained at the foot of the window. A * in the title means
    unsaved text. If you quit, or foxlife is killed, that text is back at the next start.

    # Live rules
    Saving the file of the game's rule swaps the new rule in, and keeps the cells. After a mistake,
    the old rule runs on. Rule > Edit this rule opens whichever rule the game has.
`), "editor");

helpTopic("Writing a rule", reflow(`
    # Writing a rule
    A rule is a closure that gives a cell's next state. Rule > New rule opens one to change. Or
    type one in the Command window, and then choose it from the Rule menu:

      defineRule("Spread", ["empty", "mold"], |cell|
          cell.state == 1 || chance(0.1 * cell.neighbors));

    # What a cell can ask
    - cell.state, and cell.n, ne, e, se, s, sw, w and nw for its neighbors' states.
    - cell.at(dx, dy), up to 16 away.
    - cell.count(state) and cell.sum(), over the neighbors or over a shape such as moore(3).
    - cell.x, cell.y and cell.generation.
    - chance(p) and random(n). One game seed always gives the same game.

    Rule > Gallery has examples, and the last lesson walks through one.
`), "dialog:New rule");

helpTopic("Trace and Debug", reflow(`
    # Trace
    Program > Trace script runs a script one line at a time, and Trace rule at cursor does the same
    for the rule, as it decides one cell. The marked line is the one that runs next. In an
    editor, Shift+F5 saves and traces, and F5 leaves Trace and runs the mended script.

      F7 or s        Step: one line, into any function that it calls
      F8 or o        Over: one line, with all that it calls
      Shift+F8 or u  Out: the rest of this function
      F5 or r        Resume, to a breakpoint or the end
      Esc            Cancel the script
      Space, click   set or clear a breakpoint
      < and >        show the caller, and come back
      e              edit this line
      w              go to the Debug window

    A breakpoint lasts between runs. A script also stops where it calls suspend(), and Suspend in
    an error's dialog shows the line that failed.

    # Debug
    It shows the variables. Type an expression, such as population() or cell.count(1), and press
    Enter to watch it too. Choose a row with the arrows: Delete removes a watch, and Enter makes
    the script stop when its value changes.
`), ["trace", "debug"]);

helpTopic("Why this cell", reflow(`
    # Why this cell
    View > Why this cell opens a window that explains the cell under the cursor. While it is open,
    a click on the board chooses a cell and draws nothing. Enter still toggles one.

    It shows the cell's next state, its neighborhood with the cell in brackets, and the condition
    that applies. For a rule from a script, it lists the lines that run for this cell. Trace steps
    through them, and Edit opens the last of them.
`), ["why"]);

helpTopic("Searches", reflow(`
    # Parents, oscillators and ships
    Analyze > Find a parent looks for cells that become the selection, or else the whole board, in one
    generation, and puts them in its place. Choose it again to go further back, or Undo to return. If
    other cells are in the way, or the game has changed meanwhile, the parent comes as a stamp.

    Find an oscillator and Find a ship try every pattern in a box, under the game's rule. A ship needs
    room for all its phases: the glider needs 4x4. A symmetry, such as C2, D2| or D8, makes a search
    much quicker, and C1 is none. What is found comes as a stamp, and is printed in the Command window.

    The status line shows how long a search has run. Go on playing meanwhile, or press Esc to stop it.
    "There is no" is said only after a complete search.
`), ["dialog:Find a"]);

helpTopic("Soups", reflow(`
    # Soups
    A soup is a random start. Analyze > Soup search runs many under the game's rule, and counts the
    objects that they leave. One seed always gives the same soups.

    A panel lists the finds as they come, and Enter there opens the soup that left one. Go on
    playing meanwhile, or press Esc to stop. A stopped search goes on if you give its seed again.

    Analyze > Soup finds shows the finds with pictures, the rarest first.
`), ["dialog:Soup search", "panel:Finds in"]);

helpTopic("About", aboutText());

/// The credits.
fn aboutText() {
    reflow(`
        # foxlife
        Conway's Game of Life for the terminal.

        # John Horton Conway
        invented the game, which was first published in 1970.

        # Tom Rombouts
        wrote the Life for FoxPro 2.0 whose board, .DAT files and challenge are recreated here.

        # Will Duquette
        wrote the Life of the Tcl tutorial, whose board and five exercises are the lessons.

        foxlife is free software, under the MIT license.
    `)
}

/// Every key as it is bound now, with a line for each thing that keys do.
fn keysText() {
    let keysOf = #{};
    for binding in keyBindings() {
        let action = if binding.description == "" { "Your own" } else { binding.description };
        action.remove("...");
        keysOf[action] = if action in keysOf { `${keysOf[action]}  ` } else { "" } + binding.key;
    }

    let text = "";
    for action in keysOf.keys() {
        let keys = keysOf[action];
        for held in ["", "Ctrl+", "Shift+"] {
            keys.replace(`${held}Left  ${held}Right  ${held}Up  ${held}Down`, `${held}arrows`);
        }
        action.pad(27, ' ');
        text += `${action} ${keys}` + "\n";
    }
    text
}
