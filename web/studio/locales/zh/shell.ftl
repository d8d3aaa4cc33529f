studio-name = Turnwright 工作台
