//! Carries out an intent about the land, the water, the plants, the sky or the camera, through its topic's lines.

use burysu_scene::{Kind, Parameter, direction, quoted};

use super::intents::{Intent, IntentKind, Location};
use super::looking::look_at;
use super::qualifiers::Measure;
use super::reply;
use super::runner::Runner;
use super::vocabulary::{Topic, parameter};
use crate::error::MuseError;
use crate::range;
use crate::starters::STARTERS;
use crate::words::script_lines;

/// Where the dial of a species starts if it has not been named. Its natural share differs from place to place, so
/// "more" starts from a common species' share and "fewer" from a rare one's.
fn unnamed_amount(path: &str, steps: f32) -> Option<f32> {
    const COMMON: f32 = 0.4;
    const RARE: f32 = 0.1;
    path.starts_with("species.").then_some(if steps > 0.0 { COMMON } else { RARE })
}

/// The line for a value that was worked out, and so needs only three digits.
fn setting(path: &str, value: f32) -> String {
    let digits = 10f32.powi(3 - value.abs().max(1e-3).log10().ceil() as i32);
    format!("{}={}", path.replace('.', " "), (value * digits).round() / digits)
}

/// `is_alone` says that the sentence asks for nothing else.
pub(super) async fn change_settings(
    runner: &mut Runner<'_, '_>,
    intent: &Intent,
    is_alone: bool,
) -> Result<(), MuseError> {
    let topic = intent.topic;
    let change = &intent.change;
    if topic.name == "stand" {
        return stand(runner, intent.place.as_ref()).await;
    }
    let (ran, noted) = (runner.lines.len(), runner.notes.len());
    let is_there = is_in_scene(runner, topic).await?;
    let steps = change.steps();
    let grows = !change.measures.is_empty()
        || steps.is_some_and(|(aspect, steps)| steps > 0.0 && !topic.dials_for(aspect).is_empty());
    let is_brought = match intent.kind {
        IntentKind::Show => return show(runner, topic, is_there).await,
        IntentKind::Remove => return remove(runner, intent, is_there).await,
        IntentKind::Add => !(topic.is("single") && is_there == Some(true)),
        IntentKind::AddIfMissing => is_there != Some(true),
        IntentKind::Adjust if is_there == Some(false) && (topic.shapes_land() || !grows) => {
            if !change.is_empty() {
                runner.note(format!("the scene has no {}", topic.label));
            }
            return Ok(());
        }
        // "More desert" has no dial to turn.
        IntentKind::Adjust => {
            is_there == Some(false)
                || (topic.dials("amount").is_empty()
                    && steps.is_some_and(|(aspect, steps)| aspect == "amount" && steps > 0.0))
        }
    };
    let paths = Vec::from_iter(change.measures.iter().filter_map(|measure| measure.path(topic)));
    if is_brought {
        let is_overruled = |line: &&str| {
            let names = |(path, _): &(&str, &str)| {
                line.replace(' ', ".").contains(&format!("{}=", path.trim_start_matches(['+', '-'])))
            };
            (line.matches('=').count() == 1 && paths.iter().any(names))
                || (*line == "seed next" && !paths.is_empty())
        };
        for line in topic.add.split_terminator("; ").filter(|line| !is_overruled(line)) {
            run_template(runner, line).await?;
        }
    }
    let was_added = runner.lines.len() > ran;
    let was_refused = runner.notes.len() > noted;
    if was_added {
        runner.say(reply::added(topic));
    }

    let mut is_measured = false;
    for measure in &change.measures {
        is_measured |= meet_measure(runner, topic, measure).await?;
    }
    let is_plain_add =
        intent.kind == IntentKind::Add && !was_added && change.is_empty() && !topic.add.is_empty();
    let emphasis = change
        .degree
        .filter(|_| topic.section != "land" && intent.kind == IntentKind::Add)
        .map(|degree| (degree - 1.0).signum());
    // Asking for nothing but what is there already asks for more of it.
    let more = (is_plain_add && is_alone && !topic.is("single") && !topic.shapes_land()).then_some(1.0);
    let is_whole = topic.dials("amount").is_empty() && !topic.add.is_empty();
    match steps {
        _ if is_measured => {}
        // What has no dial is there or is not.
        Some(("amount", steps)) if is_whole && steps < 0.0 && intent.kind == IntentKind::Adjust => {
            remove(runner, intent, is_there).await?
        }
        Some(("amount", _)) if is_whole => {}
        Some((aspect, steps)) => {
            let has_dial = turn_dials(runner, topic, aspect, steps, !was_added).await?;
            if !has_dial && (intent.kind == IntentKind::Adjust || aspect != "amount") {
                runner.note(format!(
                    "the {} cannot be made {}",
                    topic.label,
                    reply::comparative(aspect, steps)
                ));
            }
        }
        None if let Some(steps) = emphasis.or(more) => {
            turn_dials(runner, topic, "amount", steps, !was_added).await?;
        }
        None => {}
    }
    set_colour(runner, intent).await?;
    if let Some((_, text)) = intent.count.as_ref().filter(|(count, _)| *count != 1) {
        runner.unmet(text, &format!("a sentence cannot set a count for the {}", topic.label));
    }
    if let Some(stuff) = change.look.stuff {
        runner.note(format!("only an object can be made {}", quoted(stuff)));
    }
    if let Some(action) = change.action {
        runner.note(format!("a sentence can {action} only an object"));
    }
    runner.is_satisfied |= is_plain_add && !was_refused;
    place_view(runner, intent, runner.lines.len() > ran).await
}

/// `None` if the topic has no test for it. Any form may be somewhere in imported land.
async fn is_in_scene(runner: &Runner<'_, '_>, topic: &Topic) -> Result<Option<bool>, MuseError> {
    if topic.section == "land" && topic.is("replaces") && runner.document().terrain().source.is_some() {
        return Ok(Some(true));
    }
    for test in topic.there.split_terminator(" & ") {
        let holds = match test.split_once(['<', '>', '=']) {
            None => test == "always" || runner.document().water().is_some(),
            Some((path, word)) if test.contains('=') => {
                runner.value(path).await?.is_some_and(|value| value == word)
            }
            Some((path, bound)) => {
                let value = runner.number(path).await?;
                let bound = bound.parse().ok();
                value.is_some() && if test.contains('<') { value < bound } else { value > bound }
            }
        };
        if !holds {
            return Ok(Some(false));
        }
    }
    Ok((!topic.there.is_empty()).then_some(true))
}

async fn show(runner: &mut Runner<'_, '_>, topic: &Topic, is_there: Option<bool>) -> Result<(), MuseError> {
    match topic.landmark {
        _ if is_there == Some(false) => runner.note(format!("the scene has no {}", topic.label)),
        landmark
            if !["", "any"].contains(&topic.subject) && !["summit", "shore"].contains(&landmark)
                || topic.name == "beach" =>
        {
            look_at(runner, topic.subject).await?;
        }
        "" => runner.note(format!("a sentence cannot find the {} for the camera", topic.label)),
        "ground" => {
            runner.run("camera overview").await?;
            runner.say("Moved the camera to an overview".to_owned());
        }
        landmark => {
            runner.run(&format!("look at {landmark}")).await?;
            runner.say(format!("Turned the camera to the {}", landmark.replace('_', " ")));
        }
    }
    Ok(())
}

async fn stand(runner: &mut Runner<'_, '_>, place: Option<&Location>) -> Result<(), MuseError> {
    match place.map(|place| (place, place.topic.map_or("", |topic| topic.landmark))) {
        Some((place, "")) => {
            runner.note(format!("a sentence cannot find {} for the camera", quoted(place.text.trim())))
        }
        Some((_, "ground")) | None => {
            runner.run("camera eye_level").await?;
            runner.say("Moved the camera to eye level".to_owned());
        }
        Some((_, landmark)) => {
            runner.run(&format!("camera stand at {landmark}")).await?;
            runner.say(format!("Stood the camera at the {}", landmark.replace('_', " ")));
        }
    }
    Ok(())
}

/// A place means something only to the camera. All else that has no place of its own holds everywhere.
async fn place_view(
    runner: &mut Runner<'_, '_>,
    intent: &Intent,
    has_changed: bool,
) -> Result<(), MuseError> {
    let Some(place) = &intent.place else { return Ok(()) };
    let target = place.topic.filter(|topic| !["", "ground"].contains(&topic.landmark));
    match (intent.topic.name, target) {
        ("camera", Some(target)) if intent.change.is_empty() => {
            let towards = if target.landmark == "summit" { "centre" } else { "summit" };
            let is_aim = place.text.starts_with("at ")
                || place.text.starts_with("toward")
                || place.text.starts_with("of ");
            if is_aim {
                return show(runner, target, None).await;
            }
            if ["wood", "meadow", "cliff"].contains(&target.landmark) {
                return stand(runner, Some(place)).await;
            }
            runner.run(&format!("look from {} at {towards}", target.landmark)).await?;
            runner.say(format!("Moved the camera to the {}", target.landmark.replace('_', " ")));
        }
        ("camera" | "zoom", Some(target)) => show(runner, target, None).await?,
        _ if intent.topic.section == "camera" => {}
        _ if has_changed && place.is_exclusive && !place.topic.is_some_and(Topic::is_whole_land) => {
            runner.note(format!("that holds for the whole scene, not only {}", quoted(&place.text)))
        }
        _ => {}
    }
    Ok(())
}

async fn remove(
    runner: &mut Runner<'_, '_>,
    intent: &Intent,
    is_there: Option<bool>,
) -> Result<(), MuseError> {
    let topic = intent.topic;
    // "No trees above 1800 m" keeps those below. A number that cannot be met removes nothing.
    for measure in &intent.change.measures {
        let aspect = match measure.aspect {
            "above" => "below",
            "below" => "above",
            _ => "none",
        };
        meet_measure(runner, topic, &Measure { aspect, ..measure.clone() }).await?;
    }
    let words = intent.count.as_ref().or(intent.which.colour.as_ref());
    if let Some((_, text)) = words {
        runner.unmet(text, &format!("a sentence cannot remove only some of the {}", topic.label));
    } else if !intent.change.measures.is_empty() {
    } else if is_there == Some(false) {
        runner.is_satisfied = true;
    } else if topic.remove.is_empty() {
        runner.note(format!("a sentence cannot remove the {}", topic.label));
    } else {
        let ran = runner.lines.len();
        for line in topic.remove.split("; ") {
            run_template(runner, line).await?;
        }
        match runner.lines.len() > ran {
            true => runner.say(format!("Removed the {}", topic.label)),
            false => runner.is_satisfied = true,
        }
        place_view(runner, intent, true).await?;
    }
    Ok(())
}

/// Runs one of a topic's lines, with its shorthand spelt out.
pub(super) async fn run_template(runner: &mut Runner<'_, '_>, line: &str) -> Result<(), MuseError> {
    let sum = |mark: char| {
        let (path, number) = line.strip_prefix(mark)?.split_once('=')?;
        Some((path, number.parse::<f32>().ok()?))
    };
    if let Some(starter) = STARTERS.iter().find(|starter| line.strip_prefix('@') == Some(starter.name)) {
        for (_, line) in script_lines(starter.script) {
            if !["sky", "tone", "brush"].iter().any(|word| line.starts_with(word)) {
                runner.run(line).await?;
            }
        }
    } else if let Some(needed) = line.strip_prefix('&').and_then(Topic::named) {
        if is_in_scene(runner, needed).await? == Some(false) {
            runner.run(needed.add).await?;
        }
    } else if let Some((path, bound)) = sum('^') {
        let (sign, path) = path.strip_prefix('-').map_or((1.0, path), |path| (-1.0, path));
        if runner.number(path).await?.is_none_or(|value| (value - bound) * sign < 0.0) {
            runner.run(&setting(path, bound)).await?;
        }
    } else if let Some((path, step)) = sum('+') {
        add_to_angle(runner, path, step).await?;
    } else if line == "seed next" {
        runner.run(&format!("seed {}", runner.document().terrain().basis.seed.wrapping_add(1))).await?;
    } else if !line.starts_with("water") || line.contains("level=") || runner.document().water().is_some() {
        runner.run(line).await?;
    }
    Ok(())
}

/// Adds to an angle.
async fn add_to_angle(runner: &mut Runner<'_, '_>, path: &str, degrees: f32) -> Result<(), MuseError> {
    let sum = runner.number(path).await?.unwrap_or_default() + degrees;
    let is_bearing = parameter(path).is_some_and(|parameter| parameter.range[1] == 360.0);
    let angle = if is_bearing { sum.rem_euclid(360.0) } else { sum.clamp(-90.0, 90.0) };
    runner.run(&format!("{}={}", path.replace('.', " "), (angle * 100.0).round() / 100.0)).await
}

/// Moves each dial of an aspect by so many of its steps. False if the topic has none.
async fn turn_dials(
    runner: &mut Runner<'_, '_>,
    topic: &Topic,
    aspect: &str,
    steps: f32,
    is_told: bool,
) -> Result<bool, MuseError> {
    let ran = runner.lines.len();
    let dials = topic.dials_for(aspect);
    let camera = *runner.document().camera();
    let azimuth = runner.document().sky().sun_azimuth;
    match (aspect, topic.name) {
        ("side", "sun") => {
            let is_ahead = direction(azimuth, 0.0).dot(direction(camera.heading, 0.0)) >= 0.0;
            add_to_angle(
                runner,
                "sky.sun_azimuth",
                steps.clamp(-3.0, 3.0) * if is_ahead { 25.0 } else { -25.0 },
            )
            .await?;
        }
        ("side", "camera") => {
            let eye = camera.eye() + camera.right() * camera.reach * 0.1 * steps;
            runner.run(&format!("camera x={:.2} z={:.2}", eye.x, eye.z)).await?;
        }
        _ if dials.is_empty() => return Ok(false),
        _ => {}
    }
    for (path, step) in dials {
        let value = runner.number(path).await?.or(unnamed_amount(path, steps));
        let Some((parameter, value)) = parameter(path).zip(value) else { continue };
        let [least, most] = parameter.slider.map(|end| end as f32);
        let [lowest, highest] = parameter.range.map(|end| end as f32);
        let share = step * steps;
        let moved = match parameter.logarithmic {
            true => value * (most / least).powf(share),
            // Less of a thing leaves some of it.
            false if share < 0.0 && least == 0.0 => (value + share * most).max(value * (4.0 * share).exp()),
            false => value + share * (most - least),
        };
        runner.run(&setting(path, moved.clamp(lowest, highest))).await?;
    }
    if runner.lines.len() == ran {
        runner.is_satisfied = true;
    } else if is_told {
        // Lower clouds are only fewer, and the reply must say so.
        let is_amount = topic.section == "sky" && aspect != "side" && topic.dials(aspect).is_empty();
        let aspect = if aspect == "length" && topic.section != "plants" { "height" } else { aspect };
        runner.say(reply::turned(topic.label, if is_amount { "amount" } else { aspect }, steps));
    }
    Ok(true)
}

/// Meets a number, or says why not.
async fn meet_measure(
    runner: &mut Runner<'_, '_>,
    topic: &Topic,
    measure: &Measure,
) -> Result<bool, MuseError> {
    if measure.unit == "times" {
        return multiply(runner, topic, measure).await;
    }
    let Some((path, unit)) = measure.path(topic) else {
        runner.unmet(&measure.text, &format!("a sentence cannot set that for the {}", topic.label));
        return Ok(false);
    };
    let ran = runner.lines.len();
    let value = measure.value / if unit == "%" { 100.0 } else { 1.0 };
    if let Some(path) = path.strip_prefix('+') {
        add_to_angle(runner, path, value as f32).await?;
    } else if let Some(path) = path.strip_prefix('-') {
        add_to_angle(runner, path, -value as f32).await?;
    } else if unit == "m" && parameter(path).is_none_or(|parameter| parameter.kind == Kind::Level) {
        set_altitude(runner, path, measure).await?;
    } else {
        let present = if measure.is_relative { runner.number(path).await? } else { None };
        runner
            .run(&format!(
                "{}={}",
                path.replace('.', " "),
                exact(value + f64::from(present.unwrap_or_default()))
            ))
            .await?;
    }
    if runner.lines.len() > ran {
        runner.say(reply::measured(topic, path, measure));
    }
    Ok(true)
}

/// Sets a height in true metres. `terrain.high`, `terrain.relief` and `water.depth` are worked out from the land.
async fn set_altitude(runner: &mut Runner<'_, '_>, path: &str, measure: &Measure) -> Result<(), MuseError> {
    let [low, high] = range::ends(runner.document(), None, runner.step.environment).await?;
    let own = if path == "water.depth" { "water.level" } else { path };
    let from = match path {
        "terrain.high" | "terrain.relief" if measure.is_relative => high,
        _ if measure.is_relative => runner.metres(own).await?.unwrap_or(low),
        "terrain.relief" | "water.depth" => low,
        _ => 0.0,
    };
    let metres = exact(f64::from(from) + measure.value);
    if !own.starts_with("terrain.") {
        if own == "water.level" && !(low..high).contains(&(metres as f32)) {
            runner.note(format!(
                "the land lies between {low:.0} and {high:.0} m, so water at {metres} m has no shore"
            ));
        }
        return runner.run(&format!("{}={metres}m", own.replace('.', " "))).await;
    }
    if metres <= f64::from(low) {
        runner.unmet(&measure.text, &format!("the top would be under the lowest ground, at {low:.0} m"));
        return Ok(());
    }
    runner.run(&format!("terrain high={metres}m")).await
}

/// "Twice as high" is met by the aspect's first dial, if that one starts from nothing.
async fn multiply(runner: &mut Runner<'_, '_>, topic: &Topic, measure: &Measure) -> Result<bool, MuseError> {
    let aspect = if measure.aspect.is_empty() { "amount" } else { measure.aspect };
    let dial = topic.dials_for(aspect).first().and_then(|&(path, step)| Some((path, step, parameter(path)?)));
    let is_proportional = |&(_, step, parameter): &(&str, f32, &Parameter)| {
        parameter.unit == "stops"
            || (parameter.kind == Kind::Number
                && parameter.range[0] >= 0.0
                && (step > 0.0 || parameter.logarithmic))
    };
    let Some((path, step, parameter)) = dial.filter(is_proportional).filter(|_| measure.value > 0.0) else {
        runner.unmet(&measure.text, &format!("a sentence cannot set that for the {}", topic.label));
        return turn_dials(runner, topic, aspect, (measure.value as f32 - 1.0).signum(), true).await;
    };
    let value = f64::from(runner.number(path).await?.unwrap_or_default());
    let wanted = if parameter.unit == "stops" {
        value + measure.value.log2()
    } else {
        value * measure.value.powf(step.signum().into())
    };
    let ran = runner.lines.len();
    let possible = wanted.clamp(parameter.range[0], parameter.range[1]);
    runner.run(&format!("{}={}", path.replace('.', " "), exact(possible))).await?;
    if runner.lines.len() > ran {
        runner.say(reply::turned(topic.label, aspect, measure.value as f32 - 1.0));
    }
    if possible != wanted || value == wanted {
        runner
            .unmet(&measure.text, &format!("{path} was {}, and takes {}", exact(value), parameter.accepts()));
    }
    Ok(true)
}

async fn set_colour(runner: &mut Runner<'_, '_>, intent: &Intent) -> Result<(), MuseError> {
    let Some((colour, text)) = &intent.change.look.colour else { return Ok(()) };
    // Hills and valleys have the colours of the land.
    let land = Topic::named("land").filter(|_| intent.topic.section == "land");
    let dials = land.unwrap_or(intent.topic).dials("colour");
    let label = land.unwrap_or(intent.topic).label;
    if dials.is_empty() {
        runner.unmet(text, &format!("there is no setting for the colour of the {label}"));
        return Ok(());
    }
    for (path, _) in dials {
        runner.run(&format!("{}=#{colour:06x}", path.replace('.', " "))).await?;
    }
    runner.say(format!("Made the {label} {text}"));
    Ok(())
}

/// Without the digits that only arithmetic put there.
pub(super) fn exact(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
