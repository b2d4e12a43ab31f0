//! The present position, whose cells are in a tree, in an engine, or in both.

use super::{Action, GameError, Settings};
use crate::engine::{self, Engine, EngineKind, Resources, Slice};
use crate::pattern::{Bounds, Canvas, Cells, Count, Picture, Point, Position, Viewport};

/// Where the current cells are: in the quadtree of the position, in the engine, or in both. They
/// are copied from one to the other only when they are needed there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellLocation {
    Tree,
    Engine,
    Both,
}

/// The present position of a game, and the engine that advances it.
pub struct Present {
    position: Position,
    engine: Box<dyn Engine>,
    location: CellLocation,
    settings: Settings,
    /// The generations computed so far, replays included.
    #[cfg(test)]
    pub computed: Count,
    /// How often the cells have been copied out of the engine, and into it.
    #[cfg(test)]
    pub exports: u32,
    #[cfg(test)]
    pub imports: u32,
}

impl Present {
    pub fn new(position: Position, settings: Settings) -> Result<Self, GameError> {
        let engine = open(&position, settings)?;
        Ok(Self {
            position,
            engine,
            location: CellLocation::Tree,
            settings,
            #[cfg(test)]
            computed: Count::ZERO,
            #[cfg(test)]
            exports: 0,
            #[cfg(test)]
            imports: 0,
        })
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Goes on in a new engine with these resources. After an error, nothing has changed.
    pub fn set_resources(&mut self, resources: Resources) -> Result<(), GameError> {
        let settings = Settings { resources, ..self.settings };
        let engine = open(&self.position, settings)?;
        self.position();
        (self.engine, self.settings, self.location) = (engine, settings, CellLocation::Tree);
        Ok(())
    }

    pub fn engine_kind(&self) -> EngineKind {
        self.engine.kind()
    }

    /// The board, rule, generation, notes and seed. The cells may be missing, since this never exports.
    pub fn position_without_cells(&self) -> &Position {
        &self.position
    }

    /// The whole position. If only the engine has the cells, this exports them.
    pub fn position(&mut self) -> &Position {
        if self.location == CellLocation::Engine {
            self.position.cells = self.engine.cells();
            #[cfg(test)]
            {
                self.exports += 1;
            }
            self.location = CellLocation::Both;
        }
        &self.position
    }

    pub fn population(&mut self) -> Count {
        match self.location {
            CellLocation::Engine => self.engine.population(),
            _ => self.position.cells.population(),
        }
    }

    pub fn bounds(&mut self) -> Option<Bounds> {
        match self.location {
            CellLocation::Engine => self.engine.bounds(),
            _ => self.position.cells.bounds(),
        }
    }

    pub fn get(&mut self, point: Point) -> u8 {
        match self.location {
            CellLocation::Engine => self.engine.get(point),
            _ => self.position.cells.get(point),
        }
    }

    pub fn draw(&mut self, viewport: Viewport) -> Picture {
        let mut canvas = Canvas::new(viewport);
        match self.location {
            CellLocation::Engine => self.engine.draw(&mut canvas),
            _ => self.position.cells.draw(&mut canvas),
        }
        canvas.finish()
    }

    /// Whether the cells are in the engine alone, and `action` can be applied to them there.
    pub fn can_apply_without_export(&self, action: &Action) -> bool {
        self.location == CellLocation::Engine
            && action.cell_edits(&self.position.board, &self.position.rule).is_some()
    }

    /// Makes a change, in the engine if it is small. After an error, nothing has changed.
    pub fn apply(&mut self, action: &Action) -> Result<(), GameError> {
        if let Action::RandomFill { soup, area: None } = action {
            soup.afford(&self.position.board, self.settings.resources.memory)?;
        }
        match action {
            Action::Load { present, .. } => {
                let mut next = Position::empty(present.board);
                action.apply(&mut next)?;
                self.replace(next)
            }
            Action::SetBoard(..) | Action::SetRule(..) | Action::SetSeed(_) => {
                let mut next = self.position().clone();
                action.apply(&mut next)?;
                self.replace(next)
            }
            _ => {
                let is_in_engine = self.edit_engine(action);
                if is_in_engine && self.location == CellLocation::Engine {
                    return Ok(());
                }
                // Any cells that the engine did take are set again here, to the same states.
                self.position();
                action.apply(&mut self.position)?;
                self.location = if is_in_engine { CellLocation::Both } else { CellLocation::Tree };
                Ok(())
            }
        }
    }

    /// Makes a small, valid edit in the engine, if that has the cells. Returns whether it took the
    /// whole edit.
    fn edit_engine(&mut self, action: &Action) -> bool {
        self.location != CellLocation::Tree
            && action.cell_edits(&self.position.board, &self.position.rule).is_some_and(|edits| {
                edits.into_iter().all(|(point, state)| self.engine.set(point, state))
            })
    }

    /// Replaces the position. The engine stays, with what it has memoized, unless the board, the
    /// rule or a seed that the rule uses changes.
    pub fn replace(&mut self, position: Position) -> Result<(), GameError> {
        if position.board != self.position.board
            || position.seeded_rule() != self.position.seeded_rule()
        {
            self.engine = open(&position, self.settings)?;
        }
        self.position = position;
        self.location = CellLocation::Tree;
        Ok(())
    }

    pub fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, GameError> {
        if *generations == Count::ZERO {
            return Ok(Count::ZERO);
        }
        if self.location == CellLocation::Tree {
            self.engine.load(&self.position.cells, &self.position.generation)?;
            #[cfg(test)]
            {
                self.imports += 1;
            }
            self.location = CellLocation::Both;
        }
        let done = self.engine.advance(generations, slice)?;
        if done != Count::ZERO {
            self.position.generation += &done;
            #[cfg(test)]
            {
                self.computed += &done;
            }
            self.position.cells = Cells::default();
            self.location = CellLocation::Engine;
        }
        Ok(done)
    }
}

fn open(position: &Position, settings: Settings) -> Result<Box<dyn Engine>, GameError> {
    Ok(engine::open_for(settings.engine, position, settings.resources)?)
}
