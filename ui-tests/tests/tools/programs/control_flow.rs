use coro_runtime::{block_on, yield_now};

struct Point {
    x: usize,
    y: usize,
}

async fn check_number(number: usize) -> Result<usize, u8> {
    yield_now().await;
    if number == 7 { Err(1) } else { Ok(number) }
}

#[coro]
async fn sum_numbers(count: usize, name: String) -> Result<usize, u8> {
    let mut list = vec![1, 2];
    let empty: Option<String> = None;
    let mut sum: usize = 0;
    for index in 0..count {
        if index == 1 {
            yield_now().await;
            continue;
        }
        list.push(index);
    }
    for item in &list {
        sum += item;
    }
    list.push(check_number(sum % 5).await?);
    let doubled: usize = list
        .iter()
        .map(|item| item * 2)
        .sum();
    let point = Point {
        x: check_number(1).await?,
        y: 2,
    };
    let (left, right) = (point.x, point.y);
    let checked = check_number(count)
        .await?
        .max(1);
    let Some(first) = list.first().copied() else {
        return Ok(0);
    };
    if let Some(last) = list.pop() {
        yield_now().await;
        sum += last;
    } else {
        sum = 0;
    }
    while list.len() > 2 {
        yield_now().await;
        list.pop();
    }
    loop {
        yield_now().await;
        if list.pop().is_none() {
            break;
        }
    }
    match check_number(checked).await {
        Ok(1) => sum += 1,
        Ok(other) if other > 2 => {
            yield_now().await;
            sum += other;
        }
        Ok(_) => {}
        Err(error) => return Err(error),
    }
    let label = format!("{sum}");
    let bytes = name.into_bytes();
    drop(empty);
    yield_now().await;
    Ok(label.len() + doubled + left + right + first + bytes.len())
}

fn main() {
    for count in [0, 3, 4, 7] {
        let _ = block_on(sum_numbers(count, "name".into()));
    }
}
