//! Decodes several rows of chunks at once, where there are threads.

use burysu_tasks::parallel;

use super::decoder::{Decoder, open};
use super::layout::{ChunkRow, Layout};
use crate::FormatError;
use crate::readers::rows::Rows;

/// Of all the decoded rows together, unless one alone needs more.
const MOST_BYTES: usize = 64 << 20;
const MOST_DECODERS: usize = 8;

pub(super) struct DecoderPool<'a>(Vec<(Decoder<'a>, ChunkRow<'a>)>);

impl<'a> DecoderPool<'a> {
    pub(super) fn new(
        file: &'a [u8],
        layout: &'a Layout,
        bands: usize,
        rows: &Rows,
    ) -> Result<Self, FormatError> {
        let decoder = || Ok::<_, FormatError>((open(file)?, layout.chunk_row(bands, rows, file)?));
        let mut decoders = vec![decoder()?];
        let room = (MOST_BYTES / decoders[0].1.bytes().max(1)).min(MOST_DECODERS);
        while decoders.len() < room && cfg!(not(target_arch = "wasm32")) {
            decoders.push(decoder()?);
        }
        Ok(Self(decoders))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// `downs` numbers the rows, of which there may be one for each decoder.
    pub(super) fn decode(
        &mut self,
        downs: &[u32],
    ) -> Result<impl Iterator<Item = &ChunkRow<'a>>, FormatError> {
        let results =
            parallel::map(self.0.iter_mut().zip(downs), |((decoder, row), &down)| row.decode(decoder, down));
        results.into_iter().collect::<Result<(), _>>()?;
        Ok(self.0[..downs.len()].iter().map(|(_, row)| row))
    }
}
