studio-name = Turnwright Studio
