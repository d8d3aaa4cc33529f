//! Ranking items on several keys. A tie always goes to the one listed first.

use turnwright_ir::{ArrayId, BinaryOp, Inst, Operand, Reg, Terminator};
use turnwright_number::Number;
use turnwright_syntax::Span;
use turnwright_syntax::ast::Expr;

use crate::lower::value::{Among, Items, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer};

impl Lowerer<'_> {
    pub(super) fn ranking(&mut self, name: &str, args: &[Expr], span: &Span) -> Lowered<Value> {
        let (list, keys) = (self.list(&args[0])?, &args[1..]);
        self.see_order(&list);
        if name == "sort" {
            return self.sorted(&list, keys, span).map(Value::List);
        }
        let highest = name == "highest";
        let key = &mut |this: &mut Self, item: &Value| Ok(this.keys(item, keys, span)?.part());
        let Some(best) = (keys.len() == 1).then(|| self.best_by_bound(&list, highest, key)).flatten() else {
            return self.best(&list, highest, keys, span);
        };
        self.branch(best.is_sure, &mut |_| Ok(best.unit.clone()), &mut |this| this.best(&list, highest, keys, span))
    }

    fn best(&mut self, list: &List, highest: bool, keys: &[Expr], span: &Span) -> Lowered<Value> {
        let width = keys.len().max(1);
        let start = std::iter::repeat_n(0.into(), 1 + width).chain(list.item.blank().parts()).collect();
        let mut best = self.fold(list, start, false, &mut |this, best, there, item| {
            let Some(own) = this.guarded(&there, &mut |this| this.keys(&item, keys, span))? else {
                return Ok(best.to_vec());
            };
            let (own, old) = (own.parts(), &best[1..=width]);
            let better = if highest { this.precedes(old, &own) } else { this.precedes(&own, old) };
            let is_first = this.code.not(best[0].clone());
            let better = this.code.binary(BinaryOp::Or, is_first, better);
            let taken = this.code.and(there.clone(), better);
            let mut next = vec![this.code.binary(BinaryOp::Or, best[0].clone(), there)];
            let new = own.into_iter().chain(this.parts_as(&item, &list.item)?);
            next.extend(new.zip(&best[1..]).enumerate().map(|(nth, (new, old))| {
                // No key is looked at until an item has been there.
                if nth < width && best[0] == 0.into() { new } else { this.code.select(taken.clone(), new, old.clone()) }
            }));
            Ok(next)
        })?;
        // The blank that it started from is what an empty list gives.
        let of = if best[0] == 1.into() {
            list.item.clone()
        } else {
            list.item.unify(&Type::None).unwrap_or(list.item.clone())
        };
        let item = self.narrowed(of.assemble(&mut best.drain(1 + width..)));
        if matches!(of, Type::Number | Type::Flag) { self.or_none(best.remove(0), item, span) } else { Ok(item) }
    }

    /// An item's keys, as a record of numbers. With none given, it is its own key. A row ranks by its place.
    fn keys(&mut self, item: &Value, keys: &[Expr], span: &Span) -> Lowered<Value> {
        let mut values = keys
            .iter()
            .map(|key| Ok((self.for_item(key, item.clone(), Self::expr)?, &key.span)))
            .collect::<Lowered<Vec<_>>>()?;
        values.extend(keys.is_empty().then(|| (item.clone(), span)));
        let number = |(value, span): (Value, &Span)| match value {
            Value::Scalar(Type::Number | Type::Flag | Type::Row(..), key) => Ok((String::new(), Value::number(key))),
            other => self.expected("a number, a skill or a row to rank by", &other, span),
        };
        values.into_iter().map(number).collect::<Lowered<_>>().map(Value::Record)
    }

    /// Whether `a` comes strictly before `b`, key by key.
    fn precedes(&mut self, a: &[Operand], b: &[Operand]) -> Operand {
        a.iter().zip(b).rev().fold(0.into(), |later, (a, b)| {
            let less = self.code.binary(BinaryOp::Lt, a.clone(), b.clone());
            let tied = if later == 0.into() { 0.into() } else { self.code.binary(BinaryOp::Eq, a.clone(), b.clone()) };
            let tie_won = self.code.and(tied, later);
            self.code.binary(BinaryOp::Or, less, tie_won)
        })
    }

    fn sorted(&mut self, list: &List, keys: &[Expr], span: &Span) -> Lowered<List> {
        let keyed = self.collect(list, &mut |this, item| {
            Ok(List::plain([Value::Record(
                [("keys".into(), this.keys(&item, keys, span)?), ("item".into(), item)].into(),
            )]))
        })?;
        let (width, field) =
            (
                keys.len().max(1),
                |entry: &Value| if let Value::Record(fields) = entry { fields[1].1.clone() } else { Value::NOTHING },
            );
        if let Items::Known(entries) = &keyed.items {
            let known = |entry: &Value| {
                entry.parts()[..width].iter().map(|key| key.constant().cloned()).collect::<Option<Vec<Number>>>()
            };
            if let Some(mut entries) = entries
                .iter()
                .map(|(there, entry)| Some((known(entry)?, there.clone(), field(entry))))
                .collect::<Option<Vec<_>>>()
            {
                entries.sort_by(|a, b| a.0.cmp(&b.0));
                return Ok(List {
                    items: Items::Known(entries.into_iter().map(|(_, there, item)| (there, item)).collect()),
                    ..list.clone()
                });
            }
        }
        let numbered = self.numbered(&keyed)?;
        let Items::Run(run) = self.copied(&[numbered])?.items else { return Ok(list.clone()) };
        let Source::Arrays(arrays) = &run.source else { return Ok(list.clone()) };
        // The place goes last among the keys, which makes any sort a stable one.
        let arrays: Vec<ArrayId> = [&arrays[1..=width], &arrays[..1], &arrays[1 + width..]].concat();
        self.shell_sort(&arrays, width + 1, &run)?;
        let run = Run { source: Source::Arrays(arrays[1 + width..].to_vec()), ..Run::clone(&run) };
        Ok(List { items: Items::Run(run.into()), ..list.clone() })
    }

    /// Sorts parallel arrays in place on the first `keys` of them.
    fn shell_sort(&mut self, arrays: &[ArrayId], keys: usize, run: &Run) -> Lowered<()> {
        let is_useful = |&gap: &i64| gap == 1 || gap * 8 < run.most.unwrap_or(0) as i64;
        let mut gaps: Vec<i64> =
            std::iter::successors(Some(1), |gap| Some(gap * 3 + 1)).take_while(is_useful).collect();
        gaps.reverse();
        let len = (gaps.len() as i64).into();
        let source = Source::Arrays(vec![self.data_array(&format!("{} gaps", gaps.len()), &gaps.into())]);
        self.repeat(&Run { source, start: 0.into(), len, most: None }, &Type::Number, None, &mut |this, gap| {
            let gap = gap.part();
            let len = this.code.binary(BinaryOp::Sub, run.len.clone(), gap.clone());
            let rest = Run { source: Source::Counting, start: gap.clone(), len, most: None };
            this.repeat(&rest, &Type::Number, None, &mut |this, from| {
                let hole = this.code.variable(from.part());
                this.sink(arrays, keys, hole, &gap);
                Ok(())
            })
        })
    }

    /// Moves the entry at `hole` back, `gap` at a time, to its place.
    fn sink(&mut self, arrays: &[ArrayId], keys: usize, hole: Reg, gap: &Operand) {
        let read = |this: &mut Self, at: Operand| {
            arrays.iter().map(|&array| this.load(array, at.clone(), Among::ANY)).collect::<Vec<_>>()
        };
        let write = |this: &mut Self, entry: Vec<Operand>| {
            arrays
                .iter()
                .zip(entry)
                .for_each(|(&array, value)| this.code.push(Inst::Store { array, index: hole.into(), value }));
        };
        let moving = read(self, hole.into());
        let head = self.code.fall_through();
        let has_earlier = self.code.binary(BinaryOp::Le, gap.clone(), hole);
        let at_start = self.code.fork(has_earlier);
        self.code.push(Inst::Spend(1));
        let back = self.code.binary(BinaryOp::Sub, hole, gap.clone());
        let earlier = read(self, back.clone());
        let passes = self.precedes(&moving[..keys], &earlier[..keys]);
        let in_place = self.code.fork(passes);
        write(self, earlier);
        self.code.assign(hole, back);
        self.code.end(self.code.current, Terminator::Jump(head));
        self.code.end(at_start, Terminator::Jump(in_place));
        self.code.current = in_place;
        write(self, moving);
    }
}
