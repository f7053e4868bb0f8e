//! Edits to scripts: what each writes, what it refuses, and what it warns of.

use crate::host::assert_has;
use errand_protocol::{Chip, NewStep, Recipe, ValueOrigin};
use errand_script::source::edit::*;
use serde_json::json;

const SHOP: &str =
    "export const meta = { params: { query: { type: 'string', default: \"kettle\" }, n: { type: 'number' } } };
const HOME = 'https://shop.example';

export default async function ({ page, params, step }) {
  const town = { name: 'Leeds' };
  await step('Open', () => page.goto(`${HOME}/search?q=${encodeURIComponent(params.query)}`));

  // The price is read first.
  const price = await step(`Search for ${params.query}`, async () => {
    await page.getByLabel('Town').fill(town.name); await page.getByLabel(\"Max\").fill('40');
    await page.selectOption('#sort', { label: 'Lowest' });
    return page.locator('.price').innerText();
  }); // in dollars

  await step.once('Order', async () => {
    const button = page.getByRole('button', { name: 'Order' });
    await page.getByLabel('Offer').fill(price);
    await button.click();
  });

  return step('Read', () => page.getByRole('link', { name: params.query }).first().innerText());
}
";

pub fn site(source: &str, method: &str, line: u32, earlier: usize) -> Site {
    let clue = Clue { methods: vec![method.into()], line: Some(line), earlier, ..Clue::default() };
    find_in_script(&Outline::of(source).unwrap(), &clue).unwrap()
}

pub fn titles(source: &str) -> Vec<String> {
    Outline::of(source).unwrap().steps.into_iter().map(|step| step.title).collect()
}

pub fn new_step(title: &str, statement: &str) -> NewStep {
    NewStep { title: title.into(), statements: vec![statement.into()], once: false }
}

fn parts(method: &str, line: u32, earlier: usize, chip: Chip) -> Vec<(String, ValueOrigin)> {
    let parts = value_parts(SHOP, site(SHOP, method, line, earlier), chip).unwrap();
    parts.into_iter().map(|part| (part.text, part.origin)).collect()
}

#[test]
fn a_value_is_traced_to_where_it_is_written() {
    let variable = |name: &str| ValueOrigin::Variable { name: name.into(), uses: 1 };
    let parameter = ValueOrigin::Parameter { name: "query".into(), description: None, can_keep: false };
    assert_eq!(
        parts("goto", 6, 0, Chip::Value),
        [
            ("https://shop.example".into(), variable("HOME")),
            ("/search?q=".into(), ValueOrigin::Here),
            (String::new(), parameter)
        ]
    );
    assert_eq!(parts("fill", 10, 0, Chip::Value), [("Leeds".into(), variable("town.name"))]);
    assert_eq!(parts("fill", 10, 1, Chip::Value), [("40".into(), ValueOrigin::Here)]);
    assert_eq!(parts("fill", 10, 1, Chip::Target), [("Max".into(), ValueOrigin::Here)]);
    assert_eq!(parts("selectOption", 11, 0, Chip::Value), [("Lowest".into(), ValueOrigin::Here)]);
    assert_eq!(parts("click", 18, 0, Chip::Target), [("Order".into(), ValueOrigin::Here)]);
    assert!(matches!(parts("fill", 17, 0, Chip::Value).as_slice(), [(_, ValueOrigin::Fixed { .. })]));
}

#[test]
fn a_variable_that_changes_is_not_taken_for_its_first_value() {
    for body in [
        "let n = '1'; while (true) { await page.keyboard.type(n); n += '1'; }",
        "for (const n of ['1', '2']) await page.keyboard.type(n);",
        "let n = '1'; if (page) n = '2'; await page.keyboard.type(n);",
        "const o = { n: '1' }; o.n = '2'; await page.keyboard.type(o.n);",
        "const n = m, m = n; await page.keyboard.type(n);",
    ] {
        let source = format!("export default async ({{ page }}) => {{ {body} }}");
        let at = site(&source, "type", 1, 0);
        assert!(set_value(&source, at, Chip::Value, &[Some("3".into())]).is_err(), "{body}");
    }
}

#[test]
fn a_value_or_a_default_changes_where_it_stands() {
    let texts = [Some("https://it's.example".into()), Some("/`${x}`".into()), None];
    let changed = set_value(SHOP, site(SHOP, "goto", 6, 0), Chip::Value, &texts).unwrap();
    assert_eq!(changed, SHOP.replace("shop.example", "it\\'s.example").replace("/search?q=", "/\\`\\${x}\\`"));
    assert_eq!(set_default(SHOP, "query", &json!("\"mug\"")).unwrap(), SHOP.replace("kettle", "\\\"mug\\\""));
    assert_eq!(set_default(SHOP, "n", &json!(3)).unwrap(), SHOP.replace("'number'", "'number', default: 3"));
}

#[test]
fn pointing_replaces_the_locator_and_nothing_else() {
    let pointed =
        |method, line| point(SHOP, site(SHOP, method, line, 0), "getByRole(\"button\", { name: 'Buy' })").unwrap();
    let new = "page.getByRole('button', { name: 'Buy' })";
    assert_eq!(pointed("click", 18), (SHOP.replace("name: 'Order'", "name: 'Buy'"), vec![]));
    assert_eq!(
        pointed("selectOption", 11).0,
        SHOP.replace("page.selectOption('#sort', ", &format!("{new}.selectOption("))
    );
    let (source, warnings) = pointed("innerText", 21);
    assert_eq!(source, SHOP.replace("page.getByRole('link', { name: params.query }).first()", new));
    assert_has(&warnings.concat(), "depended on “query”");

    assert!(point(SHOP, site(SHOP, "goto", 6, 0), "getByText('a')").is_err());
    for not_a_locator in ["getByText('a').click()", "getByText('a'); step('x')", "goto('a')", "getByText(", ""] {
        assert!(point(SHOP, site(SHOP, "click", 18, 0), not_a_locator).is_err(), "{not_a_locator}");
    }
}

#[test]
fn pointing_stays_in_the_tab_and_inside_a_check() {
    let source = "export default async ({ context, expect }) => {
  const other = await context.newPage();
  const form = other.locator('form');
  await expect(form.getByText('Hi')).not.toBeVisible();
}";
    let (changed, warnings) = point(source, site(source, "toBeVisible", 4, 0), "getByText('Hello')").unwrap();
    assert_eq!((changed, warnings), (source.replace("form.getByText('Hi')", "other.getByText('Hello')"), vec![]));
}

const HELPED: &str = "export default async ({ page, step }) => {
  await step('Status', () => read(page.locator('#status')));
  await step('Weight', () => read(page.locator('#weight')));
  await step('Both', async () => [await read(page.locator('#a')), await read(page.locator('#b'))]);
  await step('List', () => list(page.locator('li'), page.getByText('Next')));
};
async function read(locator) {
  const shown = locator.filter({ visible: true });
  await shown.waitFor();
  return shown.innerText();
}
const turn = (next) => next.click();
async function list(rows, next) {
  await rows.first().waitFor();
  await turn(next);
  return rows.count();
}";

#[test]
fn pointing_inside_a_helper_changes_what_the_step_passes_to_it() {
    let pointed = |method, line, step| {
        point(HELPED, site(HELPED, method, line, 0).during(Some(step)), "locator('.new')").map(|(source, _)| source)
    };
    assert_eq!(pointed("waitFor", 9, 0).unwrap(), HELPED.replace("#status", ".new"));
    assert_eq!(pointed("innerText", 10, 1).unwrap(), HELPED.replace("#weight", ".new"));
    assert_eq!(pointed("waitFor", 14, 3).unwrap(), HELPED.replace("'li'", "'.new'"));
    assert_eq!(pointed("click", 12, 3).unwrap(), HELPED.replace("getByText('Next')", "locator('.new')"));
    assert_has(&pointed("waitFor", 9, 2).unwrap_err().message, "cannot tell which");
}

#[test]
fn what_is_waited_for_is_sought_as_it_is_read_later() {
    use errand_protocol::Sought::{Rows, Value};
    let found = [("waitFor", 9), ("waitFor", 14), ("click", 12)];
    assert_eq!(
        found.map(|(method, line)| sought(HELPED, site(HELPED, method, line, 0))),
        [Some(Value), Some(Rows), None]
    );
}

#[test]
fn a_renamed_step_keeps_what_is_filled_in() {
    assert_eq!(titles(SHOP), ["Open", "Search for {query}", "Order", "Read"]);
    let renamed = rename(SHOP, 1, "Find `{query}` {now}").unwrap();
    assert_eq!(renamed, SHOP.replace("Search for ${params.query}", "Find \\`${params.query}\\` {now}"));
    assert!(rename(SHOP, 0, "  ").is_err());
    assert!(rename(SHOP, 9, "Gone").is_err());
}

#[test]
fn a_step_moves_with_its_comments_and_past_a_return() {
    let block = &SHOP[SHOP.find("  // The price").unwrap()..SHOP.find("  await step.once").unwrap()];
    let expected = SHOP.replace(block, "").replace("  await step('Open'", &format!("{block}  await step('Open'"));
    assert_eq!(move_step(SHOP, 1, Place::Before(0)).unwrap(), expected);

    let last = move_step(SHOP, 0, Place::After(3)).unwrap();
    assert_eq!(titles(&last), ["Search for {query}", "Order", "Read", "Open"]);
    assert_has(&last, "  const result = await step('Read'");
    assert_has(&last, "params.query)}`));\n\n  return result;\n}");
    assert_eq!(lost_variables(SHOP, &last), [""; 0]);
}

#[test]
fn steps_in_loops_and_expressions_allow_what_is_safe() {
    let source = "export default async ({ step: run }) => {
  for (const n of [1, 2]) await run('Each', f);
  for (const n of [1, 2]) { await run('Inner', f); }
  await Promise.all([run('Both', f)]);
  await run('Last', f);
}";
    assert_has(&delete(source, 0).unwrap(), "of [1, 2]) {}\n");
    assert_has(&delete(source, 2).unwrap_err().message, "can be skipped but not deleted");
    assert_has(&skip(source, 2, true).unwrap(), "[run.skip('Both'");
    assert_has(&move_step(source, 1, Place::After(3)).unwrap_err().message, "out of the loop");
    assert_eq!(titles(&move_step(source, 3, Place::Before(1)).unwrap()), ["Each", "Last", "Inner", "Both"]);
    assert_has(
        &insert(source, Place::End, &[new_step("New", "await page.reload();")]).unwrap(),
        "({ step: run, page })",
    );
}

#[test]
fn a_step_can_be_added_to_any_shape_of_function() {
    let steps = [new_step("New", "await page.reload();")];
    for source in [
        "export default function () {}",
        "export default () => {\n}\n",
        "export default ({ step }) => step('Old', () => 1)",
        "export default async (all) => { await all.step('Old', () => 1) }",
        "async function main({}) { return 1 }\nexport { main as default }",
        "const main = async ({ ...rest }) => { /* nothing */ };\nexport default main;",
    ] {
        let changed = insert(source, Place::End, &steps).unwrap_or_else(|failure| panic!("{source}: {failure:?}"));
        assert_eq!(titles(&changed).last().unwrap(), "New", "{changed}");
        assert_eq!(mistakes(&changed), [], "{changed}");
    }
    assert!(insert(SHOP, Place::End, &[new_step("Out", "}); step('x', () => {")]).is_err());
    let inside = insert(SHOP, Place::BeforeLine(18), &steps).unwrap();
    assert_has(
        &inside,
        "    await step('New', async () => {\n      await page.reload();\n    });\n    await button.click();",
    );
}

#[test]
fn a_step_from_a_form_is_written_in_the_scripts_style() {
    let source = "export default async ({ step }) => {\r\n\tawait step(\"A\", f)\r\n}\r\n";
    let step = from_recipe(source, &Recipe::Tick { field: "I \"agree\"".into() }, true).unwrap();
    assert_eq!(
        insert(source, Place::After(0), &[step]).unwrap(),
        "export default async ({ step, page }) => {\r\n\tawait step(\"A\", f)\r\n\tawait step.once(\"Tick “I \\\"agree\\\"”\", \
         async () => {\r\n\t\tawait page.getByLabel(\"I \\\"agree\\\"\").check()\r\n\t})\r\n}\r\n"
    );
    for seconds in ["", "-1", "soon", "NaN", "1e9"] {
        assert!(from_recipe(source, &Recipe::Wait { seconds: seconds.into() }, false).is_err(), "{seconds}");
    }
}

#[test]
fn an_edit_that_takes_a_variable_from_a_later_step_is_warned_of() {
    let lost = "“Order” uses “price”, which it gets from “Search for {query}”. It would be left without it.";
    for changed in [delete(SHOP, 1), skip(SHOP, 1, true), move_step(SHOP, 1, Place::After(2))] {
        assert_eq!(lost_variables(SHOP, &changed.unwrap()), [lost]);
    }
    for changed in [delete(SHOP, 3), skip(SHOP, 3, true)] {
        assert_eq!(lost_variables(SHOP, &changed.unwrap()), ["The script would no longer give a result."]);
    }
    for harmless in [delete(SHOP, 0), skip(SHOP, 2, true), rename(SHOP, 2, "Buy"), move_step(SHOP, 1, Place::Before(0))]
    {
        assert_eq!(lost_variables(SHOP, &harmless.unwrap()), [""; 0]);
    }

    let shared = "export default async ({ step }) => {
  let name; const rows = [];
  await step('Name', () => { name = 'a'; });
  await step('Fill', () => { rows.push(1); });
  await step('Use', () => console.log(name, rows));
}";
    assert_has(
        &lost_variables(shared, &delete(shared, 0).unwrap()).concat(),
        "“Use” uses “name”, which it gets from “Name”",
    );
    assert_has(&lost_variables(shared, &skip(shared, 1, true).unwrap()).concat(), "“Use” uses “rows”");
}

#[test]
fn a_change_is_put_in_words_and_a_lost_consent_is_flagged() {
    let compare = |new: &str| {
        let (old, new) = (Outline::of(SHOP).unwrap(), Outline::of(new).unwrap());
        (changes(&old, &new), lost_guards(&old, &new).concat())
    };
    let (said, flags) = compare(&SHOP.replace("'40'", "'55'").replace("'Open'", "'Start'"));
    assert_eq!(said, ["Renames “Open” to “Start”.", "In “Search for {query}”, “40” becomes “55”."]);
    assert_eq!(flags, "");
    assert_has(&compare(&SHOP.replace("step.once", "step")).1, "would no longer ask you first");
    assert_has(&compare(&SHOP.replace("step.once('Order'", "step('Finish'")).1, "would no longer ask you first");
    assert_has(&compare(&delete(SHOP, 2).unwrap()).1, "This removes “Order”");
    let hollowed = SHOP.replace("    await button.click();\n  });", "  });\n  await page.getByText('Order').click();");
    assert_has(&compare(&hollowed).1, "This changes “Order”");
}

#[test]
fn a_step_is_followed_through_versions_and_not_mistaken_for_its_replacement() {
    let follow = |history: &[&String]| {
        let (old, new) = (Outline::of(SHOP).unwrap(), Outline::of(history.last().unwrap()).unwrap());
        follow_steps(&old, &new, || history.iter().map(|text| text.to_string()).collect())
    };
    let renamed = rename(SHOP, 0, "Begin").unwrap();
    let changed = renamed.replace("${HOME}/search?q=", "https://other.example/");
    assert_eq!(follow(&[&renamed, &changed]), [Some(0), Some(1), Some(2), Some(3)]);

    let deleted = delete(SHOP, 0).unwrap();
    let replaced =
        insert(&deleted, Place::Before(0), &[new_step("Open it", "await page.goto('/search?q=');")]).unwrap();
    assert_eq!(follow(&[&deleted, &replaced]), [None, Some(1), Some(2), Some(3)]);
}

#[test]
fn the_agents_steps_and_actions_are_found_in_a_script_that_it_wrote_anew() {
    let ran = |title: &str, code: &str, succeeded, chips: &[&str]| RanStep {
        title: title.into(),
        code: Some(code.into()),
        succeeded,
        chips: chips.iter().map(|chip| chip.to_string()).collect(),
        line: None,
    };
    let form = "await ref('e2').fill('40');\nawait ref('e1').fill('Leeds');";
    let steps = [
        ran("Open", "await page.goto('https://shop.example')", true, &[]),
        ran("Look around", "return page.title()", true, &[]),
        ran("Search for kettle", form, true, &["40", "Max", "Leeds", "Town"]),
        ran("Order", "await ref('e9').click()", false, &[]),
        ran("Order", "await ref('e8').click()", true, &["Order"]),
    ];
    let script = Outline::of(SHOP).unwrap();
    assert_eq!(match_snippets(&script, &steps), [Some(0), None, Some(1), None, Some(2)]);

    let fill = |line, value: &str, name: &str| {
        let (methods, target) = (vec!["fill".into()], vec![name.into()]);
        let clue = Clue { methods, line: Some(line), earlier: 0, value: Some(value.into()), target };
        find_snippet_action(&script, Some(1), form, &clue)
    };
    assert_eq!(fill(1, "40", "Max"), Some(site(SHOP, "fill", 10, 1)));
    assert_eq!(fill(2, "Leeds", "Town"), Some(site(SHOP, "fill", 10, 0)));
}

#[test]
fn an_editors_text_gets_the_files_line_endings_back() {
    assert_eq!(keep_endings("a\r\nb\nc\r\nd", "a\nb\nnew\nc\nd\n"), "a\r\nb\nnew\r\nc\r\nd\r\n");
    assert_eq!(line_map("a\nb\nc\nd", "new\na\nB\nc"), [Some(2), Some(3), Some(4), None]);
    assert_eq!(combine("a\r\nb\r\nc\r\n", "A\nb\nc\n", "a\r\nb\r\nC\r\n").as_deref(), Some("A\nb\nC\n"));
    assert_eq!(combine("a\n", "b\n", "c\n"), None);
}

#[test]
fn mistakes_are_placed_as_an_editor_counts() {
    let source =
        "export default async ({ step, page }) => {\n  '😀'; step('A', () => pgae.evaluate(() => document));\n}";
    let units: Vec<u16> = source.encode_utf16().collect();
    let marked = |it: errand_protocol::Mistake| String::from_utf16(&units[it.from as usize..it.to as usize]).unwrap();
    assert_eq!(mistakes(source).into_iter().map(marked).collect::<Vec<_>>(), ["step", "pgae"]);
    assert_eq!(mistakes(SHOP), []);
    let broken = mistakes("export default () => {\n  let = = 1;\n}");
    assert_eq!((broken[0].from, broken[0].to, broken[0].is_fatal), (25, 35, true));
}

#[test]
fn a_title_follows_the_label_that_it_names_and_its_step_is_still_known() {
    let script = |title: &str, name: &str| {
        format!("export default ({{ page, step }}) => step('{title}', () => page.getByText('{name}').click());")
    };
    for (title, now) in [
        ("Click “Search”", "Click “Look it up”"),
        ("Press the Search button, then wait", "Press the Look it up button, then wait"),
        ("Search for parcels", "Search for parcels"),
        ("Open Search results", "Open Search results"),
        ("Read “How to click Search and win”", "Read “How to click Search and win”"),
    ] {
        let old = script(title, "Search");
        let new = retitle(&old, &script(title, "Look it up"));
        assert_eq!(new, script(now, "Look it up"));
        assert_eq!(follow_steps(&Outline::of(&old).unwrap(), &Outline::of(&new).unwrap(), Vec::new), [Some(0)]);
    }
}
