fn main() {
    let stone_speed = 9 * 13;
    println!("{stone_speed} turns a minute");
}
