from convalesce_bridge.cli import main

main()
