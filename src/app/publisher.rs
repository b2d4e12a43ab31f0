//! Makes snapshots of the visible part of a game, no more often than a run can afford.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::ages::AgeTracker;
use super::forecast::Forecast;
use super::messages::Snapshot;
use super::overview::Overview;
use super::samples::Samples;
use super::settle_watcher::SettleWatcher;
use crate::game::Game;
use crate::rule::{CellGrid, Rule};
use crate::session::{Switch, View, ViewId};
use crate::sys::{Progress, Stopwatch, TimeBudget};
use crate::workspace::DocumentHandle;

const FRAMES: TimeBudget = TimeBudget {
    rest_per_cost: 20,
    min_rest: Duration::from_millis(28),
    max_rest: Duration::from_secs(2),
};

/// A picture in real pixels has a hundred times the cells, and gets a larger share of the time.
const PIXEL_FRAMES: TimeBudget =
    TimeBudget { rest_per_cost: 5, min_rest: Duration::from_millis(19), ..FRAMES };

pub struct Publisher {
    pub samples: Samples,
    pub end_state: SettleWatcher,
    /// The game's revision in the last snapshot, and its end state there.
    shown: (u64, Option<String>),
    next: Instant,
    /// The last rule and the shape of its cells, which can be slow to work out.
    grid: Option<(Rule, CellGrid)>,
    ages: BTreeMap<ViewId, AgeTracker>,
}

impl Publisher {
    pub fn new() -> Self {
        Self {
            samples: Samples::default(),
            end_state: SettleWatcher::default(),
            shown: (0, None),
            next: Instant::now(),
            grid: None,
            ages: BTreeMap::new(),
        }
    }

    /// Whether enough time has passed since the last snapshot for another.
    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next
    }

    pub fn until_next(&self, game: &Game) -> Duration {
        match self.shown == (game.revision(), self.end_state.of(game)) {
            true => Duration::MAX,
            false => self.next.saturating_duration_since(Instant::now()),
        }
    }

    pub fn snapshot(
        &mut self,
        game: &mut Game,
        handle: &DocumentHandle,
        progress: Option<&Progress>,
    ) -> Snapshot {
        let clock = Stopwatch::start();
        self.grid.take_if(|(rule, _)| rule != game.rule());
        let grid = self.grid.get_or_insert_with(|| (game.rule().clone(), game.rule().grid())).1;
        update_view(game, handle, grid);
        let view_state = handle.view_state();
        let (view, is_running) = (view_state.view, view_state.is_running);
        let [has_counts, has_plot, plots_states, has_legend, has_overview] =
            [Switch::Counts, Switch::Plot, Switch::PlotStates, Switch::Legend, Switch::Overview]
                .map(|switch| view_state.is_on(switch));
        let (active_view, views) = (view_state.active_view, view_state.view_ids());
        drop(view_state);
        let draw = |id| {
            let viewport = handle.view_state_in(id).view.viewport();
            (id, game.draw(viewport))
        };
        let other_pictures = views.into_iter().filter(|&id| id != active_view).map(draw).collect();
        self.samples.counts_states = has_plot && plots_states;
        self.samples.take(game);
        self.shown = (game.revision(), self.end_state.of(game));
        let mut snapshot = Snapshot {
            ages: Vec::new(),
            picture: game.draw(view.viewport()),
            view: active_view,
            other_pictures,
            board: game.board(),
            rule: game.rule().clone(),
            generation: game.generation().clone(),
            population: self.samples.latest_population(),
            is_running,
            end_state: self.shown.1.clone(),
            progress: progress.cloned(),
            job_progress: handle.job.progress(),
            forecast: (has_counts && view.zoom.is_editable())
                .then(|| Forecast::of(game.position(), view.viewport()))
                .flatten(),
            overview: has_overview.then(|| Overview::of(game, &view)).flatten(),
            plot: if has_plot { self.samples.lines(game.rule().states()) } else { Vec::new() },
            state_counts: if has_legend { game.position().state_counts() } else { Vec::new() },
        };
        let shows_ages = handle.view_state().shows_ages;
        self.add_ages(&mut snapshot, game, shows_ages);
        let budget = if view.cell_pixels.is_some() { PIXEL_FRAMES } else { FRAMES };
        self.next = budget.next_turn(clock.seconds());
        snapshot
    }

    fn add_ages(&mut self, snapshot: &mut Snapshot, game: &Game, shows_ages: bool) {
        let others = snapshot.other_pictures.iter().map(|(view, picture)| (*view, picture));
        let mut trackers = std::mem::take(&mut self.ages);
        for (view, picture) in others.chain([(snapshot.view, &snapshot.picture)]) {
            if shows_ages && picture.viewport.scale == 0 {
                let tracker =
                    self.ages.entry(view).or_insert(trackers.remove(&view).unwrap_or_default());
                snapshot
                    .ages
                    .push((view, tracker.update(picture, game.identity(), game.generation())));
            }
        }
    }
}

/// Brings the views into line with the game: its board, its states, and where its cells now are.
fn update_view(game: &mut Game, handle: &DocumentHandle, grid: CellGrid) {
    let mut views = {
        let mut view_state = handle.view_state();
        if view_state.board != game.board() {
            view_state.meet(game.board());
        }
        if u16::from(view_state.pen) >= game.rule().states() {
            view_state.pen = 1;
        }
        view_state.rule_names_states = !game.rule().state_names().is_empty();
        if std::mem::replace(&mut view_state.grid, grid) != grid {
            let View { columns, rows, .. } = view_state.view;
            view_state.resize(columns, rows);
        }
        view_state.view_ids()
    };
    views.retain(|&view| handle.view_state_in(view).wants_bounds());
    if !views.is_empty() {
        // Finding them can take a while, and the screen must not wait for the lock meanwhile.
        let bounds = game.bounds();
        views.into_iter().for_each(|view| handle.view_state_in(view).track(bounds.as_ref()));
    }
}
