//! The handle through which a synchronous job reports how far it is, and learns that it should stop.

/// The job was told to stop, and has no result.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

/// Hears the share of a job that is done, and answers whether to go on.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    listener: &'a dyn Fn(f32) -> Result<(), Cancelled>,
    /// Where this part of the job begins and ends in the whole.
    span: [f32; 2],
}

impl<'a> Progress<'a> {
    /// For a job that nobody watches or cancels.
    pub const UNWATCHED: Progress<'static> = Progress { listener: &|_| Ok(()), span: [0.0, 1.0] };

    pub fn new(listener: &'a dyn Fn(f32) -> Result<(), Cancelled>) -> Self {
        Self { listener, span: [0.0, 1.0] }
    }

    /// The handle for the part of this work that runs from one share of it to another.
    pub fn part(self, from: f32, to: f32) -> Self {
        Self { span: [self.in_whole(from), self.in_whole(to)], ..self }
    }

    pub fn report(self, share: f32) -> Result<(), Cancelled> {
        (self.listener)(self.in_whole(share))
    }

    fn in_whole(self, share: f32) -> f32 {
        let [from, to] = self.span;
        from + (to - from) * share
    }
}
