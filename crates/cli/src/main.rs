fn main() -> std::process::ExitCode {
    turnwright_cli::main()
}
