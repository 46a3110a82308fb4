//! Clicking, hovering and dragging.

use chromiumoxide::cdp::browser_protocol::input::{
    DispatchDragEventParams, DispatchDragEventType, DispatchMouseEventParams, DispatchMouseEventType, MouseButton,
    SetInterceptDragsParams,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Act, Verdict};
use crate::browser::error::{BrowserError, Result};
use crate::browser::lock::lock;
use crate::browser::session::Answer;
use crate::browser::sight::Place;
use crate::browser::state::Document;

/// Drag libraries act on movement, some only after several events.
const DRAG_MOVES: u8 = 6;
/// Far enough to count as a drag and not a click.
const DRAG_THRESHOLD: f64 = 8.0;
/// A sortable list moves an item only once it has passed the middle of another.
const DRAG_OVERSHOOT: f64 = 2.0;

/// In CSS pixels of a frame's viewport.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Point {
    x: f64,
    y: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Clicking {
    Single,
    Double,
    Right,
    /// The button goes down and stays down.
    Hold,
}

impl Act<'_> {
    pub async fn click(&mut self, place: &Place, clicking: Clicking) -> Result<()> {
        self.click_at(place, clicking).await.map(drop)
    }

    async fn click_at(&mut self, place: &Place, clicking: Clicking) -> Result<Point> {
        use DispatchMouseEventType::*;
        let button = if clicking == Clicking::Right { MouseButton::Right } else { MouseButton::Left };
        loop {
            let point = self.aim(place, Some(clicking)).await?;
            // Sent together, the press flushes the move, which would otherwise wait for the next frame.
            let mut events = vec![mouse(MouseMoved, point, MouseButton::None, 0)];
            for count in 1..=if clicking == Clicking::Double { 2 } else { 1 } {
                events.push(mouse(MousePressed, point, button.clone(), count));
                events.extend((clicking != Clicking::Hold).then(|| mouse(MouseReleased, point, button.clone(), count)));
            }
            let sent = events.into_iter().map(|event| self.session.send(event)).collect();
            if self.land(&place.document, sent).await? == Verdict::Hit {
                return Ok(point);
            }
            self.retry_missed().await?;
        }
    }

    pub async fn hover(&mut self, place: &Place) -> Result<()> {
        loop {
            let point = self.aim(place, None).await?;
            self.input_sent = true;
            self.move_to(point, MouseButton::None).await?;
            match self.session.call(&place.document, "isHovered", json!([place.id])).await {
                Ok(false) => self.retry_missed().await?,
                Err(error) if !error.is_gone() => return Err(error),
                _ => return Ok(()),
            }
        }
    }

    /// Moves the pointer over a trigger, if it can be reached just now.
    pub async fn reveal(&self, trigger: &Place) -> Result<()> {
        if let Answer::Ready(point) = self.session.ask(&trigger.document, "aim", json!([trigger.id, null])).await?
            && let Answer::Ready(point) = self.through_frames(&trigger.document, point, false).await?
        {
            self.move_to(point, MouseButton::None).await?;
        }
        Ok(())
    }

    pub async fn drag(&mut self, from: &Place, onto: &Place) -> Result<()> {
        drop(self.session.send(SetInterceptDragsParams::new(true)));
        let dragged = self.drag_and_drop(from, onto).await;
        drop(self.session.send(SetInterceptDragsParams::new(false)));
        dragged
    }

    async fn drag_and_drop(&mut self, from: &Place, onto: &Place) -> Result<()> {
        let session = self.session;
        let start = self.click_at(from, Clicking::Hold).await?;
        let carried = self.carry(start, onto).await;
        // A drag that cannot be finished is put back where it began.
        let end = *carried.as_ref().unwrap_or(&start);
        match session.update(|state| state.effects.drag.take()) {
            Some(data) => {
                use DispatchDragEventType::*;
                for kind in if carried.is_ok() { vec![DragEnter, DragOver, Drop] } else { vec![DragCancel] } {
                    session
                        .answered(session.send(DispatchDragEventParams::new(kind, end.x, end.y, data.clone())))
                        .await?;
                }
            }
            None => {
                self.move_to(end, MouseButton::Left).await?;
                session
                    .answered(session.send(mouse(DispatchMouseEventType::MouseReleased, end, MouseButton::Left, 1)))
                    .await?;
            }
        }
        carried.map(drop)
    }

    /// Moves the held pointer to the drop target. If that starts an HTML drag, the browser hands it over.
    async fn carry(&mut self, start: Point, onto: &Place) -> Result<Point> {
        let point = self.when_ready(&onto.document, "dropPoint", json!([onto.id, false])).await?;
        let toward = self.through_frames(&onto.document, point, false).await?.into_result().unwrap_or(point);
        self.move_to(start.stepped(toward, DRAG_THRESHOLD), MouseButton::Left).await?;
        let point = self.when_ready(&onto.document, "dropPoint", json!([onto.id, true])).await?;
        let end =
            self.through_frames(&onto.document, point, false).await?.into_result()?.stepped(start, -DRAG_OVERSHOOT);
        for step in 1..=DRAG_MOVES {
            if self.session.state(|state| state.effects.drag.is_some()) {
                break;
            }
            self.move_to(start.toward(end, f64::from(step) / f64::from(DRAG_MOVES)), MouseButton::Left).await?;
        }
        Ok(end)
    }

    pub async fn move_to(&self, point: Point, held: MouseButton) -> Result<()> {
        let event = mouse(DispatchMouseEventType::MouseMoved, point, held, 0);
        self.session.answered(self.session.send(event)).await.map(drop)
    }

    /// Waits until the element can take the pointer, and arms the guards if a click is to follow.
    pub async fn aim(&mut self, place: &Place, clicking: Option<Clicking>) -> Result<Point> {
        loop {
            let point = self.when_ready(&place.document, "aim", json!([place.id, clicking])).await?;
            if let Some(point) = self.surface(&place.document, point, clicking.is_some()).await? {
                return Ok(point);
            }
        }
    }

    /// The point in the tab's viewport; `None`, after a pause, while something covers one of the frames around it.
    pub async fn surface(&mut self, document: &Document, point: Point, shield: bool) -> Result<Option<Point>> {
        let error: BrowserError = match self.through_frames(document, point, shield).await?.into_result() {
            Ok(point) => return Ok(Some(point)),
            Err(error) => error,
        };
        self.lift_shields(document);
        self.session.tell(document, "verdict");
        if error.is_gone() { Err(error) } else { self.retry(error).await.map(|()| None) }
    }

    /// With `shield`, the outer documents stop any input that strays into them.
    async fn through_frames(&self, document: &Document, mut point: Point, shield: bool) -> Result<Answer<Point>> {
        let owners = lock(&self.session.sight).owners_of(document);
        for owner in owners {
            match self.session.ask(&owner.document, "throughFrame", json!([owner.id, point, shield])).await? {
                Answer::Ready(outer) => point = outer,
                blocked => return Ok(blocked),
            }
        }
        Ok(Answer::Ready(point))
    }
}

impl Point {
    fn stepped(self, toward: Self, pixels: f64) -> Self {
        self.toward(toward, pixels / (toward.x - self.x).hypot(toward.y - self.y).max(DRAG_THRESHOLD))
    }

    fn toward(self, other: Self, share: f64) -> Self {
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }
}

fn mouse(kind: DispatchMouseEventType, point: Point, button: MouseButton, clicks: i64) -> DispatchMouseEventParams {
    let buttons = match (&kind, &button) {
        (DispatchMouseEventType::MouseReleased, _) | (_, MouseButton::None) => 0,
        (_, MouseButton::Right) => 2,
        _ => 1,
    };
    DispatchMouseEventParams {
        button: Some(button),
        buttons: Some(buttons),
        click_count: Some(clicks),
        force: Some(if buttons == 0 { 0.0 } else { 0.5 }),
        ..DispatchMouseEventParams::new(kind, point.x, point.y)
    }
}
