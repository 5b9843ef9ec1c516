fn main() {
    // A search needs as much stack as the service gives its threads. The linker's default is 1 MiB.
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 4 << 20);
}
