//! Small graphs for tests.

use turnwright_explore::graph::{Graph, GraphPart, Lottery, Owner, Shape, Target};
use turnwright_space::Secrecy;

/// An outcome's weight, its target and its reward. A target below 0 is an ending: -1 is the first.
pub type Outcome = (u64, i64, i64);

#[derive(Debug)]
pub enum Position {
    Roll(Vec<Outcome>),
    /// The weights mean nothing.
    Choice(Vec<Outcome>),
}

/// A graph with two endings and one column.
pub fn sketch(positions: &[Position]) -> Graph {
    let mut graph = Graph::default();
    graph.endings = 2;
    for position in positions {
        let (Position::Roll(outcomes) | Position::Choice(outcomes)) = position;
        let rewards: Vec<_> = (graph.rewards.len() as u32..).take(outcomes.len()).collect();
        graph.rewards.extend(outcomes.iter().map(|outcome| vec![outcome.2.into()]));
        let first = graph.lotteries.len() as u32;
        match position {
            Position::Roll(_) => {
                graph.lotteries.push(Lottery::new(outcomes.iter().map(|outcome| outcome.0.into()).collect(), rewards));
            }
            Position::Choice(_) => {
                graph.lotteries.extend(rewards.into_iter().map(|reward| Lottery::new(vec![1u8.into()], vec![reward])));
            }
        }
        let chooser = Owner::Side { side: 0, secrecy: Secrecy::Open };
        let owner = if matches!(position, Position::Roll(_)) { Owner::Chance } else { chooser };
        graph.shapes.push(Shape { owner, moves: (first..graph.lotteries.len() as u32).zip(0..).collect() });
        let target = |&(_, to, _): &Outcome| if to < 0 { Target::ending(!to as u32) } else { Target::node(to as u32) };
        let positions = vec![(graph.len() as u32, outcomes.len() as u32)];
        graph.extend(GraphPart { positions, targets: outcomes.iter().map(target).collect() });
    }
    graph
}
