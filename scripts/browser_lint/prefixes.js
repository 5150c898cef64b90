// stylelint-browser-compat takes a property as served if it is with a prefix, written or not.
import stylelint from "stylelint";

const ruleName = "wardrum/needs-webkit-prefix";

export default stylelint.createPlugin(ruleName, (properties) => (root, result) => {
  root.walkDecls(properties, (node) => {
    if (node.parent.some(({ prop }) => prop === `-webkit-${node.prop}`)) return;
    stylelint.utils.report({ ruleName, result, node, message: `Write -webkit-${node.prop} too.` });
  });
});
