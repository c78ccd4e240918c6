// The module that screen/app.py makes: a component for each kind of scene.

declare const scenes: Record<string, (props: any) => any>;
export default scenes;
