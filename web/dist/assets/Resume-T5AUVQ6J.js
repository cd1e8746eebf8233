import{a as o}from"./chunk-NKMNECQP.js";import"./chunk-FYFQN3MJ.js";import"./chunk-E3XBRE4O.js";export{o as Resume};
