"""What every view draws with. Nothing here touches the DOM, so the build can draw too."""
