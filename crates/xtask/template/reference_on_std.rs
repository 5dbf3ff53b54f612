//! The plainest solver that you can write, for `stress` to compare with.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let rows = numbers[2..].chunks(numbers[1] as usize);
    println!("{}", rows.map(|row| row.iter().sum::<i64>()).max().unwrap_or(0));
}
