//! Every cell looks at its eight neighbors. The other engines are tested against this one.

use crate::engine::{Engine, EngineError, EngineKind, Slice};
use crate::pattern::{Board, Canvas, Cells, Count, Point};
use crate::rule::{Family, Neighborhood, Rule, Site};

pub struct Naive {
    board: Board,
    rule: Rule,
    points: Vec<Point>,
    width: i64,
    states: Vec<u8>,
    phase: usize,
}

impl Naive {
    pub fn new(board: &Board, rule: &Rule) -> Result<Self, EngineError> {
        let unsuited = |reason: &str| EngineError::Unsuited {
            engine: EngineKind::Naive,
            reason: reason.into(),
        };
        let (width, height) = board.size().ok_or_else(|| unsuited("it needs a finite board"))?;
        if matches!(rule.family(), Family::LargerThanLife(_)) {
            return Err(unsuited("it looks only at the nearest neighbors"));
        }
        let (width, height) = (i64::from(width), i64::from(height));
        let points: Vec<Point> =
            (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y))).collect();
        Ok(Self {
            board: *board,
            rule: rule.clone(),
            states: vec![0; points.len()],
            points,
            width,
            phase: 0,
        })
    }

    fn neighborhood(&self, center: Point) -> Neighborhood {
        std::array::from_fn(|site| {
            let cell = self.board.resolve(center.offset(site as i64 % 3 - 1, site as i64 / 3 - 1));
            cell.map_or(0, |cell| self.states[(cell.y * self.width + cell.x) as usize])
        })
    }

    fn step(&mut self) {
        let neighborhoods = self.points.iter().map(|&point| self.neighborhood(point));
        self.states = match self.rule.family() {
            Family::Binary { transitions, states } => {
                let transitions = transitions.phases()[self.phase];
                let next = |cells: Neighborhood| {
                    let live = Site::ALL.iter().filter(|&&site| cells[site as usize] == 1);
                    match (
                        cells[Site::Center as usize],
                        transitions.lives(live.map(|site| site.bit()).sum()),
                    ) {
                        (0 | 1, true) => 1,
                        (0, false) => 0,
                        (state, _) => ((u16::from(state) + 1) % states) as u8,
                    }
                };
                neighborhoods.map(next).collect()
            }
            Family::Table(table) => neighborhoods.map(|cells| table.next(&cells)).collect(),
            Family::LargerThanLife(_) => return,
        };
        self.phase ^= 1;
    }
}

impl Engine for Naive {
    fn kind(&self) -> EngineKind {
        EngineKind::Naive
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        self.states = self.points.iter().map(|&point| cells.get(point)).collect();
        self.phase = generation.bit(0).into();
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let mut done = Count::ZERO;
        while done < *generations && (done == Count::ZERO || !slice.is_over()) {
            self.step();
            done += 1u8;
        }
        Ok(done)
    }

    fn cells(&mut self) -> Cells {
        self.points.iter().copied().zip(self.states.iter().copied()).collect()
    }

    fn population(&mut self) -> Count {
        self.states.iter().filter(|&&state| state != 0).count().into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.cells().draw(canvas);
    }
}
