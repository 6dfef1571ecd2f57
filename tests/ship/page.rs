//! The page, as a player uses it.

use crate::browser::Browser;
use serde_json::json;

/// Waits until the game is at this exhibit, and checks that the address and the list both say so.
fn arrives(browser: &mut Browser, address: &str, chapter: usize, exhibit: usize) {
    browser.wait_for(&format!("bench.isAt({chapter}, {exhibit})"));
    browser.wait_for_state("playing");
    browser.eval("bench.frames(4)");
    assert_eq!(browser.eval(&format!("bench.isAt({chapter}, {exhibit})")), true);
    let marked = "[...document.querySelectorAll('[aria-current]')].map(link => link.hash)";
    assert_eq!(browser.eval(&format!("[location.hash, ...{marked}]")), json!([address, address]));
    browser.assert_is_clean();
}

fn play(fragment: &str) -> Browser {
    let mut browser = Browser::open(fragment);
    browser.eval("bench.watch()");
    browser.click("#power");
    browser.wait_for_state("playing");
    browser
}

#[test]
fn keys_the_drawn_pad_and_a_gamepad_turn_the_pages_and_the_address_follows() {
    let mut browser = play("");
    browser.eval("bench.frames(30)");
    for (key, address, chapter, exhibit) in [
        ("KeyW", "#bounce", 0, 1),
        ("Digit2", "#brawler", 1, 0),
        ("Digit1", "#attack-and-evade", 0, 0),
        ("KeyQ", "#wave-attack", 0, 6),
    ] {
        browser.key(key);
        arrives(&mut browser, address, chapter, exhibit);
    }
    browser.click(".l1");
    arrives(&mut browser, "#random-states", 0, 5);

    // In the standard layout, button 7 is the right trigger.
    browser.eval("bench.plugGamepad([7], [0, 0])");
    arrives(&mut browser, "#brawler", 1, 0);
    let before = browser.eval("bench.probe().x").as_i64().unwrap();
    browser.eval("bench.plugGamepad([], [-1, 0]), bench.frames(12)");
    assert!(browser.eval("bench.probe().x").as_i64().unwrap() < before, "the stick does not move");
}

#[test]
fn a_link_lands_on_its_exhibit_from_power_on_the_lab_and_a_battle() {
    let mut browser = play("#flock");
    arrives(&mut browser, "#flock", 1, 1);
    browser.key("Enter");
    browser.wait_for("bench.probe().hash !== 0");
    browser.click("[href='#crossfire']");
    arrives(&mut browser, "#crossfire", 2, 1);
    browser.key("KeyZ");
    browser.eval("bench.frames(10)");
    browser.click("[href='#set-pattern']");
    arrives(&mut browser, "#set-pattern", 0, 3);
}

#[test]
fn the_music_is_heard_and_the_browser_keeps_a_formatted_memory_card() {
    let mut browser = play("#no-such-exhibit");
    browser.wait_for("bench.peak() > 0.02");
    browser.wait_for("bench.storedCard().then(card => card !== undefined)");
    let card = browser.eval("bench.storedCard().then(it => [it.length, it[0], it[1]])");
    assert_eq!(card, json!([128 * 1024, b'M', b'C']));
    browser.assert_is_clean();
}
