from qwixx_tools.cli.app import main

main()
