//! `like`: a table that takes the columns and the key of another.

use turnwright_budget::charge;
use turnwright_syntax::{Datum, DatumKind, Member, Mistake};

/// Writes the shared columns and key into each table that is `like` another, so that no later stage needs to know.
pub(crate) fn share_columns(game: &mut Datum) -> Result<(), Mistake> {
    let Some(params) = members_mut(game).and_then(|top| find(top, "params")).and_then(members_mut) else {
        return Ok(());
    };
    for at in 0..params.len() {
        let (earlier, rest) = params.split_at_mut(at);
        let Some(like) = rest[0].value.get("like") else { continue };
        let model = model(like, earlier, rest)?;
        charge(model.get("columns").map_or(0, Datum::bytes))?;
        let Some(own) = members_mut(&mut rest[0].value) else { continue };
        for shared in model.members().iter().filter(|member| ["columns", "key"].contains(&&*member.key)) {
            match find(own, &shared.key) {
                None => own.push(shared.clone()),
                Some(columns) if shared.key == "columns" => *columns = changed_columns(&shared.value, columns)?,
                Some(_) => {}
            }
        }
    }
    Ok(())
}

/// The table that `like` names. It must come earlier, which rules out a circle of tables.
fn model<'a>(like: &Datum, earlier: &'a [Member], later: &[Member]) -> Result<&'a Datum, Mistake> {
    let name = like.text().ok_or_else(|| like.expected("a table's name in quotes"))?;
    let tables = earlier.iter().filter(|param| param.value.get("columns").is_some());
    match tables.clone().find(|table| table.key == name) {
        Some(table) => Ok(&table.value),
        None if later.iter().any(|param| param.key == name) => {
            Err(Mistake::at(&like.span, "a table can only be like one that is declared before it"))
        }
        None => Err(Mistake::unknown(&like.span, "table", name, tables.map(|table| &table.key))),
    }
}

/// The shared columns, with the keys that `own` gives for any of them, and then the other columns of `own`.
fn changed_columns(shared: &Datum, own: &Datum) -> Result<Datum, Mistake> {
    let DatumKind::Record(own_columns) = &own.kind else { return Err(own.expected("a table of keys")) };
    let mut columns = shared.members().to_vec();
    for column in own_columns {
        charge(column.value.bytes())?;
        let Some(inherited) = columns.iter_mut().find(|other| other.key == column.key) else {
            columns.push(column.clone());
            continue;
        };
        let (mut keys, changes) = (column_keys(inherited), column_keys(column));
        keys.retain(|key| changes.iter().all(|change| change.key != key.key));
        keys.extend(changes);
        *inherited = Member {
            value: Datum { kind: DatumKind::Record(keys), span: column.value.span.clone() },
            ..column.clone()
        };
    }
    Ok(Datum { kind: DatumKind::Record(columns), span: own.span.clone() })
}

/// A column may be written as its type alone.
fn column_keys(column: &Member) -> Vec<Member> {
    match &column.value.kind {
        DatumKind::Record(keys) => keys.clone(),
        _ => vec![Member { key: "type".into(), ..column.clone() }],
    }
}

fn members_mut(datum: &mut Datum) -> Option<&mut Vec<Member>> {
    if let DatumKind::Record(members) = &mut datum.kind { Some(members) } else { None }
}

fn find<'a>(members: &'a mut [Member], key: &str) -> Option<&'a mut Datum> {
    members.iter_mut().find(|member| member.key == key).map(|member| &mut member.value)
}
