//! The points of two axes that no other covers.

/// A place on two axes, on each of which more is better.
pub type Step = [i64; 2];

/// The first axis rises and the second falls, so that no step covers another.
#[derive(Default)]
pub struct Staircase(Vec<Step>);

impl Staircase {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Step>()
    }

    /// A step that is at least as great on both axes, if there is one.
    #[inline]
    pub fn cover(&self, [x, y]: Step) -> Option<Step> {
        self.0.get(self.0.partition_point(|step| step[0] < x)).copied().filter(|step| step[1] >= y)
    }

    /// Takes in the steps of another staircase, none of which it covers.
    pub fn merge(&mut self, new: &[Step]) {
        let (Some(&[first_x, first_y]), Some(&[last_x, _])) = (new.first(), new.last()) else { return };
        let end = self.0.partition_point(|step| step[0] <= last_x);
        let start = self.0[..end].partition_point(|step| step[0] < first_x && step[1] > first_y);
        let (old, mut merged) = (&self.0[start..end], vec![[0; 2]; end - start + new.len()]);
        let (mut olds, mut news, mut len) = (0, 0, 0);
        // Which comes next can't be guessed, so every step is written, and only those that stay are counted.
        while let (Some(&earlier), Some(&later)) = (old.get(olds), new.get(news)) {
            let is_old = earlier[0] <= later[0];
            merged[len] = std::hint::select_unpredictable(is_old, earlier, later);
            len += usize::from(!is_old | (earlier[1] > later[1]));
            (olds, news) = (olds + usize::from(is_old), news + usize::from(!is_old));
        }
        merged.truncate(len);
        merged.extend_from_slice(&new[news..]);
        self.0.splice(start..end, merged);
    }
}
