//! Cuts a sentence into clauses that each ask one thing, also where it has no commas.

use super::tokens::Token;
use super::vocabulary::{Meaning, VOCABULARY};

fn section(token: &Token) -> Option<&'static str> {
    if let Meaning::Topic(topic) = token.meaning { Some(VOCABULARY.topics[topic].section) } else { None }
}

fn is_joint(token: &Token) -> bool {
    matches!(token.meaning, Meaning::Particle("and" | "but"))
}

/// A clause ends with the word that joins it to the next, if it has one.
pub(super) fn clauses(tokens: &[Token]) -> Vec<Vec<Token>> {
    let (mut clauses, mut clause) = (Vec::new(), Vec::<Token>::new());
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens[index + 1..].iter().take_while(|token| !is_joint(token)).find_map(section);
        let last = clause.iter().rev().find_map(section);
        let has = |word| clause.iter().any(|token| token.meaning == Meaning::Particle(word));
        let is_new = match token.meaning {
            Meaning::Particle("without" | "sparing") => true,
            // "More trees less fog".
            Meaning::Particle("none") | Meaning::Turn { aspect: "amount", .. } => {
                next.is_some() && last.is_some_and(|section| section != "objects")
            }
            // "Swap the lake for a forest".
            Meaning::Particle("for") => has("none") && last.is_some(),
            // "Turn night into day" asks nothing of the night.
            Meaning::Particle("to")
                if !has("add") && last.is_some_and(|own| own != "objects") && last == next =>
            {
                clause.clear();
                false
            }
            _ => false,
        };
        if is_new && !clause.is_empty() {
            clauses.push(std::mem::take(&mut clause));
        }
        clause.push(*token);
        // "Cut back on the trees" is one clause, since its first words name nothing.
        let is_bare_verb = clauses.is_empty()
            && clause
                .iter()
                .all(|token| section(token).is_none() && token.meaning != Meaning::Particle("it"))
            && clause.iter().any(|token| matches!(token.meaning, Meaning::Turn { usual: None, .. }));
        if is_joint(token) && !is_bare_verb {
            clauses.push(std::mem::take(&mut clause));
        }
    }
    clauses.extend(Some(clause).filter(|clause| !clause.is_empty()));
    clauses
}
