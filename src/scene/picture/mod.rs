//! Self-contained SVG pictures of a scene.
