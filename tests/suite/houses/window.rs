//! The pipeline's panel, in a real window.

use crate::desktop::{Desktop, wait_for};
use crate::support::terrane;

const HUT: &str = "<Pipeline>\n  <!-- mine -->\n  <Shape name='small' width='2'/>\n  <Shape name='large' width='5'/>\n  <Mass in='small'/>\n  <Enclose/>\n</Pipeline>\n";

#[test]
fn a_pipeline_is_rewired_edited_saved_and_followed() {
    let Some(desktop) = Desktop::start() else { return };
    let (file, mut command) = (desktop.folder.path().join("hut.xml"), terrane());
    std::fs::write(&file, HUT).unwrap();
    command.args(["house", "hut.xml", "--size", "640x480"]);
    let (mut viewer, window) = desktop.open(command);
    let shows = |start: &str, cells: u32| {
        desktop.title(&window).starts_with(start)
            && desktop.title(&window).contains(&format!(" {cells} cells"))
    };
    let act = |inputs: &str, start: &str, cells: u32| {
        desktop.act(inputs);
        wait_for(inputs, || shows(start, cells).then_some(()));
    };
    act("", "hut", 6);
    desktop.insist(
        "mousemove 131 434;mousedown 1;mousemove 145 410;mousemove 161 398;mouseup 1",
        || shows("(unsaved)", 15),
    );
    act("key ctrl+z", "hut", 6);
    act("key ctrl+y;key ctrl+s", "hut", 15);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), HUT.replace("in='small'", "in='large'"));

    std::fs::write(&file, HUT.replace("'2'", "'4'")).unwrap();
    act("", "hut", 12);
    desktop.insist("mousemove 70 358;click 1;mousemove 540 451;click 1;key ctrl+a;key 9", || {
        shows("(unsaved)", 27)
    });
    act("key 9", "(not built) (unsaved)", 27);
    act("key BackSpace;key Return", "(unsaved)", 27);

    // What an editor saves meanwhile is not overwritten, and the window stays until that is settled.
    std::fs::write(&file, HUT).unwrap();
    act("key ctrl+s;key ctrl+q;sleep 1;key Return", "(unsaved)", 27);
    desktop.xdotool("key Delete");
    assert!(wait_for("the viewer to quit", || viewer.0.try_wait().unwrap()).success());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), HUT);
}
