use crate::home;
use crate::samples::{begun, database, done, entries, print, titles};
use errand_protocol::{Code, Entry, RunFilter, RunKind, Seq, StartedBy, Status, StorageTrouble};
use errand_store::{Cursor, Home, Store};
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;

const PAGE: usize = 4096;

fn kept(home: &Home) -> PathBuf {
    let folders: Vec<_> = std::fs::read_dir(home.path().join("damaged"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .filter(|it| it.is_dir())
        .collect();
    assert_eq!(folders.len(), 1);
    folders[0].join("errand.db")
}

/// Overwrites the page of the database that holds `text`, once all of the log is in the file.
fn spoil_page_with(store: &Store, text: &str) {
    let other = database(store);
    other.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())).unwrap();
    let path = store.home().path().join("errand.db");
    let at = std::fs::read(&path).unwrap().windows(text.len()).position(|bytes| bytes == text.as_bytes()).unwrap();
    let mut file = std::fs::File::options().write(true).open(path).unwrap();
    file.seek(SeekFrom::Start((at / PAGE * PAGE) as u64)).unwrap();
    file.write_all(&[0xAB; PAGE]).unwrap();
    // A commit makes the other connections forget the pages that they hold.
    other.execute("UPDATE revision SET value = value + 1", []).unwrap();
}

fn chatty(store: &Store, title: &str) -> errand_store::RunWriter {
    let mut writer = begun(store, RunKind::Play, title);
    (0..30).for_each(|line| print(&mut writer, &format!("{title} line {line}.{}", " ".repeat(900))));
    writer
}

#[test]
fn a_file_that_is_no_database_is_kept_as_it_is_and_history_starts_empty() {
    let (_folder, home) = home();
    let junk = "not a database ".repeat(1000);
    std::fs::write(home.path().join("errand.db"), &junk).unwrap();
    let store = Store::open(&home).unwrap();
    done(begun(&store, RunKind::Play, "new"));

    assert_eq!((titles(&store), std::fs::read_to_string(kept(&home)).unwrap()), (vec!["new".into()], junk));
    let Some(StorageTrouble::Mended(notice)) = store.trouble() else { unreachable!() };
    assert!(notice.contains(kept(&home).to_str().unwrap()) && notice.contains("starts empty"), "{notice}");
    assert_eq!(database(&store).pragma_query_value(None, "auto_vacuum", |row| row.get::<_, u8>(0)), Ok(2));
    home.dismiss_damage_notice();
    assert_eq!(store.trouble(), None);
}

#[test]
fn damage_found_later_costs_only_the_runs_on_the_bad_page() {
    let (_folder, home) = home();
    let (store, other) = (Store::open(&home).unwrap(), Store::open(&home).unwrap());
    let [before, hit, after] = ["before", "hit", "after"].map(|title| done(chatty(&store, title)));
    store.rename(&before, "Renamed").unwrap();
    store.pin(&after, true).unwrap();
    store.mark_scheduled(std::slice::from_ref(&after)).unwrap();
    let mut live = chatty(&other, "live");
    spoil_page_with(&store, "hit line 15.");

    let read = entries(&store, &hit);
    assert!(matches!(read.last(), Some(Entry::Ended { status: Status::Interrupted, .. })) && read.len() < 18);
    assert_eq!(titles(&store), ["live", "after", "hit", "Renamed"]);
    assert_eq!([entries(&store, &before).len(), entries(&store, &after).len()], [32, 32]);
    assert!(store.summary(&after).unwrap().pinned && kept(&home).exists());
    let found = store.find(&RunFilter::default(), 2).unwrap();
    assert_eq!((&found[0].started_by, &found[1].started_by), (&None, &Some(StartedBy::Schedule)));
    assert!(home.damage_notice().unwrap().contains("3 runs whole, 1 in part"));

    print(&mut live, "It goes on");
    assert_eq!(entries(&store, &done(live)).len(), 33);
}

#[test]
fn a_live_run_that_loses_part_of_its_record_may_add_nothing_more() {
    let (_folder, home) = home();
    let store = Store::open(&home).unwrap();
    let mut live = chatty(&store, "live");
    spoil_page_with(&store, "live line 15.");
    entries(&store, live.run());
    let failure = live.append(Entry::Marked { step: None }, None).unwrap_err();
    assert!(failure.code == Code::Storage && failure.message.contains("Part of this run's record was lost"));
}

#[test]
fn a_file_that_was_cut_short_gives_up_the_runs_that_it_still_has() {
    let (_folder, home) = home();
    let store = Store::open(&home).unwrap();
    let [first, _] = ["first", "second"].map(|title| done(chatty(&store, title)));
    drop(store);
    let file = std::fs::File::options().write(true).open(home.path().join("errand.db")).unwrap();
    file.set_len(file.metadata().unwrap().len() - 3 * PAGE as u64).unwrap();

    let store = Store::open(&home).unwrap();
    assert_eq!((entries(&store, &first).len(), store.runs(None, 9).unwrap()[0].status), (32, Status::Interrupted));
}

#[test]
fn a_garbled_event_fails_its_own_run_alone() {
    let (_folder, home) = home();
    let store = Store::open(&home).unwrap();
    let [garbled, whole] = ["garbled", "whole"].map(|title| done(chatty(&store, title)));
    database(&store).execute("UPDATE events SET entry = '{\"ty' WHERE run = 1 AND seq = 5", []).unwrap();
    assert!(store.events(&garbled, Seq(0), |_| true, drop).unwrap_err().message.contains("is damaged"));
    let filter = errand_protocol::RunFilter { text: "whole".into(), ..Default::default() };
    assert_eq!(store.find(&filter, 9).unwrap()[0].summary.run, whole);

    store.delete(&[garbled]).and_then(|()| store.free(None)).unwrap();
    assert_eq!(titles(&store), ["whole"]);
}

#[test]
fn a_newer_database_is_left_alone_even_if_it_turns_newer_while_it_is_open() {
    let (_folder, home) = home();
    let (store, mut cursor) = (Store::open(&home).unwrap(), Cursor::default());
    store.changes(&mut cursor).unwrap();
    database(&store).pragma_update(None, "user_version", 999).unwrap();
    assert!(store.changes(&mut cursor).unwrap_err().message.contains("newer Errand"));
    drop(store);

    let before = std::fs::read(home.path().join("errand.db")).unwrap();
    let store = Store::open(&home).unwrap();
    let failure = store.new_run().begin(crate::samples::origin(RunKind::Play, "x")).unwrap_err();
    assert!(failure.message.contains("newer Errand"), "{failure}");
    assert_eq!(store.trouble(), Some(StorageTrouble::Unusable(failure)));
    drop(store);
    assert!(std::fs::read(home.path().join("errand.db")).unwrap() == before);
}
