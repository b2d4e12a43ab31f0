//! Disjoint sets of indices.

/// A union-find over the indices below some count, each of which starts in a group of its own.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest member of the group.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Each member's group, numbered from 0, and how many groups there are.
    pub fn numbered(&mut self) -> (Vec<usize>, usize) {
        let (mut numbers, mut count) = (Vec::with_capacity(self.0.len()), 0);
        for member in 0..self.0.len() {
            let root = self.root(member);
            numbers.push(if root == member { count } else { numbers[root] });
            count += usize::from(root == member);
        }
        (numbers, count)
    }

    /// The members of each group, in rising order.
    pub fn lists(&mut self) -> Vec<Vec<usize>> {
        let (numbers, count) = self.numbered();
        let mut lists = vec![Vec::new(); count];
        for (member, number) in numbers.into_iter().enumerate() {
            lists[number].push(member);
        }
        lists
    }
}
