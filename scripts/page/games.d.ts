// The module that screen/routes/scripts.py makes: a component for each kind of scene.

declare const scenes: Record<string, (props: any) => any>;
export default scenes;
