import { open } from "grain-probe";

// #region reading
const damp = open("bin-2").moisture();
console.log(damp);
// #endregion reading

// #region nothing
// #endregion nothing
