"""The toolkit: screens, controls, panels, jobs and the canvas. It knows no feature."""
