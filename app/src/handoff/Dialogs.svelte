<!-- The import and export dialogs, while one is open. -->
